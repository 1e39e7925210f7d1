SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA dbos;
CREATE FUNCTION dbos.enqueue_workflow(workflow_name text, queue_name text, positional_args json[] DEFAULT ARRAY[]::json[], named_args json DEFAULT '{}'::json, class_name text DEFAULT NULL::text, config_name text DEFAULT NULL::text, workflow_id text DEFAULT NULL::text, app_version text DEFAULT NULL::text, timeout_ms bigint DEFAULT NULL::bigint, deadline_epoch_ms bigint DEFAULT NULL::bigint, deduplication_id text DEFAULT NULL::text, priority integer DEFAULT NULL::integer, queue_partition_key text DEFAULT NULL::text, authenticated_user text DEFAULT NULL::text, authenticated_roles text DEFAULT NULL::text, delay_until_epoch_ms bigint DEFAULT NULL::bigint, application_name text DEFAULT NULL::text, object_name text DEFAULT NULL::text, object_id text DEFAULT NULL::text) RETURNS text
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
    v_workflow_id TEXT;
    v_serialized_inputs TEXT;
    v_owner_xid TEXT;
    v_recovery_attempts INT4 := 0;
    v_priority INT4;
    v_status TEXT;
BEGIN
    -- Validate required parameters
    IF workflow_name IS NULL OR workflow_name = '' THEN
        RAISE EXCEPTION 'Workflow name cannot be null or empty';
    END IF;
    IF queue_name IS NULL OR queue_name = '' THEN
        RAISE EXCEPTION 'Queue name cannot be null or empty';
    END IF;
    IF named_args IS NOT NULL AND jsonb_typeof(named_args::jsonb) != 'object' THEN
        RAISE EXCEPTION 'Named args must be a JSON object';
    END IF;
    IF workflow_id IS NOT NULL AND workflow_id = '' THEN
        RAISE EXCEPTION 'Workflow ID cannot be an empty string if provided.';
    END IF;
    IF delay_until_epoch_ms IS NOT NULL AND delay_until_epoch_ms < 0 THEN
        RAISE EXCEPTION 'delay_until_epoch_ms must be >= 0';
    END IF;
    IF (object_name IS NULL) != (object_id IS NULL) THEN
        RAISE EXCEPTION 'object_name and object_id must be given together';
    END IF;
    IF object_name = '' OR object_id = '' THEN
        RAISE EXCEPTION 'object_name and object_id cannot be empty strings';
    END IF;
    IF object_name IS NOT NULL AND (class_name IS NOT NULL OR config_name IS NOT NULL) THEN
        RAISE EXCEPTION 'object_name and object_id cannot be combined with class_name or config_name';
    END IF;
    v_workflow_id := COALESCE(workflow_id, gen_random_uuid()::TEXT);
    v_owner_xid := gen_random_uuid()::TEXT;
    v_priority := COALESCE(priority, 0);
    v_serialized_inputs := json_build_object(
        'positionalArgs', positional_args,
        'namedArgs', named_args
    )::TEXT;
    v_status := CASE WHEN delay_until_epoch_ms IS NULL THEN 'ENQUEUED' ELSE 'DELAYED' END;
    INSERT INTO "dbos".workflow_status (
        workflow_uuid, status,
        name, class_name, config_name,
        queue_name, deduplication_id, priority, queue_partition_key,
        application_version,
        recovery_attempts,
        workflow_timeout_ms, workflow_deadline_epoch_ms,
        parent_workflow_id, owner_xid, serialization,
        authenticated_user, authenticated_roles,
        delay_until_epoch_ms, application_name,
        object_name, object_id
    ) VALUES (
        v_workflow_id, v_status,
        workflow_name, class_name, config_name,
        queue_name, deduplication_id, v_priority, queue_partition_key,
        app_version,
        v_recovery_attempts,
        timeout_ms, deadline_epoch_ms,
        NULL, v_owner_xid, 'portable_json',
        authenticated_user, authenticated_roles,
        delay_until_epoch_ms, application_name,
        object_name, object_id
    )
    ON CONFLICT (workflow_uuid)
    DO UPDATE SET
        updated_at = EXCLUDED.updated_at;
    INSERT INTO "dbos".workflow_input (
        workflow_uuid, inputs
    ) VALUES (
        v_workflow_id, v_serialized_inputs
    )
    ON CONFLICT (workflow_uuid) DO NOTHING;
    RETURN v_workflow_id;
EXCEPTION
    WHEN unique_violation THEN
        RAISE EXCEPTION 'DBOS queue duplicated'
            USING DETAIL = format('Workflow %s with queue %s and deduplication ID %s already exists', v_workflow_id, queue_name, deduplication_id),
                ERRCODE = 'unique_violation';
END;
$$;
CREATE FUNCTION dbos.send_message(destination_id text, message json, topic text DEFAULT NULL::text, message_id text DEFAULT NULL::text) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
    v_topic TEXT := COALESCE(topic, '__null__topic__');
    v_message_id TEXT := COALESCE(message_id, gen_random_uuid()::TEXT);
BEGIN
    INSERT INTO "dbos".notifications (
        destination_uuid, topic, message, message_uuid, serialization
    ) VALUES (
        destination_id, v_topic, message, v_message_id, 'portable_json'
    )
    ON CONFLICT (message_uuid) DO NOTHING;
    UPDATE "dbos".workflow_status
    -- Status is tested in SET, not WHERE, so the planner cannot scan idx_workflow_status_suspended.
    SET delay_until_epoch_ms = CASE WHEN status = 'SUSPENDED' THEN 0 ELSE delay_until_epoch_ms END
    WHERE workflow_uuid = destination_id
        AND suspend_key = v_topic;
EXCEPTION
    WHEN foreign_key_violation THEN
        RAISE EXCEPTION 'DBOS non-existent workflow'
            USING DETAIL = format('Destination workflow %s does not exist', destination_id),
                ERRCODE = 'foreign_key_violation';
END;
$$;
CREATE FUNCTION public.keep_ledger() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN IF TG_OP <> 'DELETE' OR OLD.repository_id NOT IN (SELECT repository_id FROM erasures) THEN RAISE 'the ledger is append-only'; END IF; RETURN OLD; END $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE dbos.application_versions (
    version_id text NOT NULL,
    version_name text NOT NULL,
    version_timestamp bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    created_at bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    application_name text
);
CREATE TABLE dbos.dbos_migrations (
    version bigint NOT NULL
);
CREATE TABLE dbos.durable_object_state (
    application_name text NOT NULL,
    object_name text NOT NULL,
    object_id text NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    serialization text,
    updated_at bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE dbos.event_dispatch_kv (
    service_name text NOT NULL,
    workflow_fn_name text NOT NULL,
    key text NOT NULL,
    value text,
    update_seq numeric(38,0),
    update_time numeric(38,15)
);
CREATE TABLE dbos.external_objects (
    object_key text NOT NULL,
    store_id text NOT NULL,
    workflow_uuid text NOT NULL,
    created_at bigint NOT NULL
);
CREATE TABLE dbos.notifications (
    message_uuid text DEFAULT gen_random_uuid() NOT NULL,
    destination_uuid text NOT NULL,
    topic text,
    message text NOT NULL,
    created_at_epoch_ms bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    serialization text,
    consumed boolean DEFAULT false NOT NULL,
    consumed_by_function_id integer
);
CREATE TABLE dbos.operation_outputs (
    workflow_uuid text NOT NULL,
    function_id integer NOT NULL,
    function_name text DEFAULT ''::text NOT NULL,
    output text,
    error text,
    child_workflow_id text,
    started_at_epoch_ms bigint,
    completed_at_epoch_ms bigint,
    serialization text,
    application_name text,
    retention_timestamp bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE dbos.queues (
    queue_id text DEFAULT (gen_random_uuid())::text NOT NULL,
    name text NOT NULL,
    concurrency integer,
    worker_concurrency integer,
    rate_limit_max integer,
    rate_limit_period_sec double precision,
    priority_enabled boolean DEFAULT false NOT NULL,
    partition_queue boolean DEFAULT false NOT NULL,
    polling_interval_sec double precision DEFAULT 1.0 NOT NULL,
    created_at bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    updated_at bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    application_name text,
    partition_concurrency integer,
    partition_worker_concurrency integer,
    partition_rate_limit_max integer,
    partition_rate_limit_period_sec double precision
);
CREATE TABLE dbos.streams (
    workflow_uuid text NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    "offset" integer NOT NULL,
    function_id integer DEFAULT 0 NOT NULL,
    serialization text
);
CREATE TABLE dbos.workflow_events (
    workflow_uuid text NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    serialization text
);
CREATE TABLE dbos.workflow_events_history (
    workflow_uuid text NOT NULL,
    function_id integer NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    serialization text
);
CREATE TABLE dbos.workflow_input (
    workflow_uuid text NOT NULL,
    inputs text,
    retention_timestamp bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE dbos.workflow_output (
    workflow_uuid text NOT NULL,
    output text,
    error text,
    retention_timestamp bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE dbos.workflow_schedules (
    schedule_id text NOT NULL,
    schedule_name text NOT NULL,
    workflow_name text NOT NULL,
    workflow_class_name text,
    schedule text NOT NULL,
    status text DEFAULT 'ACTIVE'::text NOT NULL,
    context text NOT NULL,
    last_fired_at text,
    automatic_backfill boolean DEFAULT false NOT NULL,
    cron_timezone text,
    queue_name text,
    application_name text,
    object_name text,
    object_id text,
    queue_partition_key text
);
CREATE TABLE dbos.workflow_status (
    workflow_uuid text NOT NULL,
    status text,
    name text,
    authenticated_user text,
    assumed_role text,
    authenticated_roles text,
    request text,
    output text,
    error text,
    executor_id text,
    created_at bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL,
    updated_at bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL,
    application_version text,
    application_id text,
    class_name character varying(255) DEFAULT NULL::character varying,
    config_name character varying(255) DEFAULT NULL::character varying,
    recovery_attempts bigint DEFAULT 0,
    queue_name text,
    workflow_timeout_ms bigint,
    workflow_deadline_epoch_ms bigint,
    inputs text,
    started_at_epoch_ms bigint,
    deduplication_id text,
    priority integer DEFAULT 0 NOT NULL,
    queue_partition_key text,
    forked_from text,
    owner_xid text,
    parent_workflow_id text,
    serialization text,
    delay_until_epoch_ms bigint,
    was_forked_from boolean DEFAULT false NOT NULL,
    rate_limited boolean DEFAULT false NOT NULL,
    completed_at bigint,
    attributes jsonb,
    schedule_name text,
    debounce_deadline_epoch_ms bigint,
    is_debounced boolean DEFAULT false NOT NULL,
    application_name text,
    creator_xid text,
    suspend_key text,
    archive_pending boolean,
    result_waiter_ids text[],
    object_name text,
    object_id text
);
CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.courses (
    repository_id bigint NOT NULL,
    number integer NOT NULL,
    state text NOT NULL,
    verdict_id text,
    fingerprint text,
    waiting_since double precision,
    collides boolean,
    standing text,
    course text
);
CREATE TABLE public.decisions (
    id integer NOT NULL,
    repository bigint NOT NULL,
    number integer NOT NULL,
    key text NOT NULL,
    login text NOT NULL,
    trunk text NOT NULL,
    decision json NOT NULL
);
CREATE SEQUENCE public.decisions_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.decisions_id_seq OWNED BY public.decisions.id;
CREATE TABLE public.dossiers (
    id text NOT NULL,
    at double precision NOT NULL,
    content bytea NOT NULL
);
CREATE TABLE public.erasures (
    repository_id bigint NOT NULL
);
CREATE TABLE public.ledger (
    "position" bigint NOT NULL,
    id text NOT NULL,
    repository_id bigint NOT NULL,
    number integer,
    outcome text,
    at double precision NOT NULL,
    line text NOT NULL
);
CREATE SEQUENCE public.ledger_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.ledger_position_seq OWNED BY public.ledger."position";
CREATE TABLE public.policies (
    repository_id bigint NOT NULL,
    content bytea NOT NULL
);
CREATE TABLE public.public_keys (
    id text NOT NULL,
    pem text NOT NULL,
    at double precision NOT NULL
);
CREATE TABLE public.pulls (
    repository bigint NOT NULL,
    number integer NOT NULL,
    state text NOT NULL,
    source text NOT NULL,
    issues text NOT NULL,
    stamp text NOT NULL,
    run text NOT NULL,
    changed_at double precision NOT NULL,
    seen json NOT NULL,
    pins json NOT NULL,
    context json
);
CREATE TABLE public.pulses (
    name text NOT NULL,
    at double precision NOT NULL
);
CREATE TABLE public.repositories (
    id bigint NOT NULL,
    installation bigint NOT NULL,
    name text NOT NULL,
    branches json
);
CREATE TABLE public.tallies (
    repository_id bigint NOT NULL,
    week bigint NOT NULL,
    digest text NOT NULL,
    key text NOT NULL,
    total integer NOT NULL
);
ALTER TABLE ONLY public.decisions ALTER COLUMN id SET DEFAULT nextval('public.decisions_id_seq'::regclass);
ALTER TABLE ONLY public.ledger ALTER COLUMN "position" SET DEFAULT nextval('public.ledger_position_seq'::regclass);
INSERT INTO dbos.application_versions VALUES ('6dd1d8f9-a843-4141-b629-af1b99735cb1', 'queue-v1', 1798893613326, 1798893613326, 'scopegate');
INSERT INTO dbos.dbos_migrations VALUES (142);
INSERT INTO dbos.queues VALUES ('6c469512-9501-4236-a003-d6c22e215018', 'jobs', NULL, 1, NULL, NULL, true, true, 0.25, 1798893613434, 1798893613433, 'scopegate', 1, NULL, NULL, NULL);
INSERT INTO dbos.workflow_input VALUES ('8ec9947e16813ddf:8b2738ec-bb45-49f9-9acb-a90ee1ae4741', '{"namedArgs":{},"positionalArgs":[{"kind":"review","installation":7000000002,"repository":7000000001,"name":"acme/shop","number":1,"head":"28bc7bbab7b20e4fab7c83a99cab3b2b5d0638a2","branch":"main","default":"main","updated_at":"2027-01-02T12:40:20Z","subject":"","order":null,"force":false,"background":false,"tries":0,"deaths":0,"failure":""}]}', 1798893619936);
INSERT INTO dbos.workflow_input VALUES ('db200b4c6bb7a712:e6f7d7fe-51c4-488f-bc45-e8d4fc1ad752', '{"namedArgs":{},"positionalArgs":[{"kind":"command","installation":7000000002,"repository":7000000001,"name":"acme/shop","number":1,"head":"","branch":"","default":"main","updated_at":"","subject":"","order":{"kind":"comment","id":7000000003,"by":"lead","text":"approve 3a3477772e5e75bf","at":"2027-01-02T12:40:21Z","url":"http://127.0.0.1:35941/acme/shop/pull/1#issuecomment-7000000003","node":"Comment_7000000003","unfit":"","edited":false},"force":false,"background":false,"tries":0,"deaths":0,"failure":""}]}', 1798893621453);
INSERT INTO dbos.workflow_input VALUES ('494e8e8c9642b2b1:a887020d-e1d9-4166-b483-a9d7f4a773b3', '{"namedArgs":{},"positionalArgs":[{"kind":"survey","installation":7000000002,"repository":7000000001,"name":"acme/shop","number":0,"head":"","branch":"","default":"main","updated_at":"","subject":"28bc7bbab7b20e4fab7c83a99cab3b2b5d0638a2","order":null,"force":false,"background":false,"tries":0,"deaths":0,"failure":""}]}', 1798893621485);
INSERT INTO dbos.workflow_input VALUES ('94a992cbb142f9db:c37ca9e5-da7b-4c1b-9bb3-cc6eca30507a', '{"namedArgs":{},"positionalArgs":[{"kind":"push","installation":7000000002,"repository":7000000001,"name":"acme/shop","number":0,"head":"","branch":"main","default":"main","updated_at":"","subject":"","order":null,"force":false,"background":true,"tries":0,"deaths":0,"failure":""}]}', 1798893621560);
INSERT INTO dbos.workflow_input VALUES ('5ee4299d41952c04:ff470a89-7b2a-4ae0-a79f-9a45bf256e5f', '{"namedArgs":{},"positionalArgs":[{"kind":"issue","installation":7000000002,"repository":0,"name":"","number":0,"head":"","branch":"","default":"","updated_at":"","subject":"http://127.0.0.1:35941/acme/shop/issues/2","order":null,"force":false,"background":false,"tries":0,"deaths":0,"failure":""}]}', 1798893621612);
INSERT INTO dbos.workflow_input VALUES ('d03046ba15a3a2e4:ad99fa35-b495-4fcf-821c-5bbe66d5bffa', '{"namedArgs":{},"positionalArgs":[{"kind":"group","installation":7000000002,"repository":7000000001,"name":"acme/shop","number":0,"head":"5716c15b5c2ee099ccbd6b7b438157c0c69c54ad","branch":"main","default":"main","updated_at":"","subject":"","order":null,"force":false,"background":false,"tries":0,"deaths":0,"failure":""}]}', 1798893621651);
INSERT INTO dbos.workflow_input VALUES ('9038a217574a0741:1ac16a34-7d55-4613-a0d3-0994ec9a8072', '{"namedArgs":{},"positionalArgs":[{"kind":"installation","installation":7000000002,"repository":0,"name":"","number":0,"head":"","branch":"","default":"","updated_at":"","subject":"","order":null,"force":true,"background":false,"tries":0,"deaths":0,"failure":""}]}', 1798893621673);
INSERT INTO dbos.workflow_input VALUES ('7689fabe338c763c:18ccd53d32b143abb4c82fd90a4ce235', '{"namedArgs":{},"positionalArgs":[{"kind":"sweep","installation":0,"repository":0,"name":"","number":1,"head":"","branch":"","default":"","updated_at":"","subject":"","order":null,"force":false,"background":true,"tries":0,"deaths":0,"failure":""}]}', 1798893622037);
INSERT INTO dbos.workflow_input VALUES ('17ec650b451a407d:1ccdbf1c608a49ea926a801d7b9be6c5', '{"namedArgs":{},"positionalArgs":[{"kind":"forget","installation":7000000002,"repository":7000000001,"name":"acme/shop","number":0,"head":"","branch":"","default":"","updated_at":"","subject":"","order":null,"force":false,"background":false,"tries":0,"deaths":0,"failure":""}]}', 1798893622057);
INSERT INTO dbos.workflow_status VALUES ('8ec9947e16813ddf:8b2738ec-bb45-49f9-9acb-a90ee1ae4741', 'PENDING', 'job', NULL, NULL, NULL, NULL, NULL, NULL, '2c3ebc1c5f674123bd6d93cdcdbab55f', 1798893619929, 1798893619956, 'queue-v1', NULL, NULL, NULL, 1, 'jobs', NULL, NULL, NULL, 1798893619956, NULL, 1, 'repository 7000000001', NULL, 'dc45c872-a6e3-46d6-bdac-1e2774cfeef7', NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'scopegate', '63dd7667-e95a-4b23-8377-a052d2392777', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('db200b4c6bb7a712:e6f7d7fe-51c4-488f-bc45-e8d4fc1ad752', 'ENQUEUED', 'job', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798893621453, 1798893621453, 'queue-v1', NULL, NULL, NULL, 0, 'jobs', NULL, NULL, NULL, NULL, NULL, 1, 'repository 7000000001', NULL, NULL, NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'scopegate', '766aa5d2-d2a7-44cc-9797-c3877dfc0912', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('494e8e8c9642b2b1:a887020d-e1d9-4166-b483-a9d7f4a773b3', 'ENQUEUED', 'job', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798893621485, 1798893621485, 'queue-v1', NULL, NULL, NULL, 0, 'jobs', NULL, NULL, NULL, NULL, NULL, 1, 'repository 7000000001', NULL, NULL, NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'scopegate', '2d8889a6-bdce-4c42-af94-2e04d51f233b', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('94a992cbb142f9db:c37ca9e5-da7b-4c1b-9bb3-cc6eca30507a', 'ENQUEUED', 'job', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798893621560, 1798893621560, 'queue-v1', NULL, NULL, NULL, 0, 'jobs', NULL, NULL, NULL, NULL, NULL, 2, 'repository 7000000001', NULL, NULL, NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'scopegate', '31387935-3860-49ae-9c5e-bb042ecf2f08', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('5ee4299d41952c04:ff470a89-7b2a-4ae0-a79f-9a45bf256e5f', 'ENQUEUED', 'job', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798893621611, 1798893621611, 'queue-v1', NULL, NULL, NULL, 0, 'jobs', NULL, NULL, NULL, NULL, NULL, 1, 'installation 7000000002', NULL, NULL, NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'scopegate', 'c9e619b3-154b-4464-86b7-7da080ffc3ff', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('d03046ba15a3a2e4:ad99fa35-b495-4fcf-821c-5bbe66d5bffa', 'ENQUEUED', 'job', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798893621650, 1798893621650, 'queue-v1', NULL, NULL, NULL, 0, 'jobs', NULL, NULL, NULL, NULL, NULL, 1, 'repository 7000000001', NULL, NULL, NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'scopegate', '9b2d485d-1895-4572-a36c-466f61a72816', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('9038a217574a0741:1ac16a34-7d55-4613-a0d3-0994ec9a8072', 'ENQUEUED', 'job', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798893621672, 1798893621672, 'queue-v1', NULL, NULL, NULL, 0, 'jobs', NULL, NULL, NULL, NULL, NULL, 1, 'installation 7000000002', NULL, NULL, NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'scopegate', '0587ed24-9252-4158-9562-7d350cead3bf', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('7689fabe338c763c:18ccd53d32b143abb4c82fd90a4ce235', 'ENQUEUED', 'job', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798893622035, 1798893622035, 'queue-v1', NULL, NULL, NULL, 0, 'jobs', NULL, NULL, NULL, NULL, NULL, 2, 'installation 0', NULL, NULL, NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'scopegate', '4d3e1832-a893-4411-9a77-fd194d65d5eb', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('17ec650b451a407d:1ccdbf1c608a49ea926a801d7b9be6c5', 'ENQUEUED', 'job', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798893622056, 1798893622056, 'queue-v1', NULL, NULL, NULL, 0, 'jobs', NULL, NULL, NULL, NULL, NULL, 1, 'repository 7000000001', NULL, NULL, NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'scopegate', 'a9ddd583-2bc8-40cf-9ddb-1f0b6cd4c36f', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.alembic_version VALUES ('0002');
INSERT INTO public.courses VALUES (7000000001, 1, 'open', 'e955ae83bb3a3f524f1aaf99', 'd34faa6512aff51c543a6d48', 1798893616.0989914, false, '{"title": "Rank accented queries", "author": "claude[bot]", "url": "http://127.0.0.1:35941/acme/shop/pull/1", "mark": "review", "headline": "Not trusted yet: 2 findings to approve", "rules": ["out-of-scope"], "collides": []}', '{"week": 1798416000, "latest": {"head": "28bc7bbab7b20e4fab7c83a99cab3b2b5d0638a2", "who": "agent:claude", "verified": false, "task": "source", "unaided": false, "approved": true, "flags": [{"rule": "out-of-scope", "level": "review", "digest": "95e8693ebb6a625a", "area": ""}, {"rule": "stray-file", "level": "warn", "digest": "dd633da95d0e4a9b", "area": "cart/**"}], "areas": ["cart/**", "docs/**", "search/**"], "hubs": []}, "pushes": [["28bc7bbab7b20e4fab7c83a99cab3b2b5d0638a2", false]], "raised": [{"flag": {"rule": "out-of-scope", "level": "review", "digest": "95e8693ebb6a625a", "area": ""}, "head": "28bc7bbab7b20e4fab7c83a99cab3b2b5d0638a2", "passed": false}, {"flag": {"rule": "stray-file", "level": "warn", "digest": "dd633da95d0e4a9b", "area": "cart/**"}, "head": "28bc7bbab7b20e4fab7c83a99cab3b2b5d0638a2", "passed": false}], "hubs": [], "approved": true, "merged": null}');
INSERT INTO public.decisions VALUES (1, 7000000001, 1, 'comment:5000000086', 'lead', 'main', '{"at": "2027-01-02T12:40:19Z", "approvals": [{"code": "2e7a9f59ed644673", "by": "lead", "override": false, "reason": "", "url": "http://127.0.0.1:35941/acme/shop/pull/1#issuecomment-5000000086", "rule": "out-of-scope", "figures": []}], "allowances": [], "withdrawn": [], "refusals": []}');
INSERT INTO public.dossiers VALUES ('9f3960a3dfd99a012d2a0f0e', 1798893616.0989914, '\x789ced595b6fdb3614fe2b84fa30a0737c916ccb36500c7dd84381ae1bba0e1810142d251e594464522369bb6ed1ffbe7348d9966ca76bd0a54bd12579907839fccef53b543e441b30566a152dd8a8c722a1ad9560f0ed43b4e2e6061f22031b09db08674be0a2920a68f48576cc99b57520d80edc8225ac904a48b5b4cc69c6ebdae80dd02e05efdc1b5c57d3b63f94d06c5b72dc5c0273dcde30a1c13285e21480e831ae04a361ce6a84a6554b9adf63c0ba3ec9056334218de8a55e579547edf0341a7c34a2e1b5a1d1a874ae5e0c06a338ed0ff177b44826f3f168c0f3150c6ca9eb016d1ff81d08c4eb177dc417c441cf2fb9423c790e8ab4fd6b0d4682a5c57cedca8021aff85ac075a6dd6b9ac8b8f552c6391f8a49321aa5e374369926f857e493b498a5c9bc9816c96c2866c3f998efad4b7be25996a759c6b3348b87302ef0219f257c3ecf799664713611c36932e3b1575b5732df7514ef2fa52bd7d9c0e6ba862577d0dfadaabbd822ab7436f85ce0835b8feb1ab2aaf41648bdebc80237793978fc387a8d338536991402949fcb648501b6dc4f96d23a6d48bfeb0f116cd0fe1d557f934aa1430aa3573e34c88b181fe820ebfe05ef67bb0b9e5d6a5e7d322670c03f9ea8fa91f4c9b5b238ef27e9dd8159d9a09de22b7fb295ef2178568685337c59694b0a8f87f8bc2d3dac8459bd3639304a48cb389a5010ea96a4da5044b5654d8fb24693b6ac425702b38de52557cb5341e85edb1133bc2c4661664b01d58ec955ad0dd9a590155c168a76b0d2c90ddc2a79d8917c58cf38aa758b4c8ac18e3c0faf111877aca70b36f6f02cd36b47af61b7f7931f278393ac8ae7d038a9e6aef431c18d1b5414ecf58eceb38ebb35ad89821f7afb8750550dacb07a8946bff73a54503cd6a2b968f179a935ebaa89215c76a58bab836ed619bebb2284510829e1a5a5f16c3c4c473c8ef399e0730896e90076daf1ea0cf14a0b59c84f811edd1be818523e2f267310d3f1789a265dd042e776401969fb2bf155cddcc698f0649ce24f0c13482759d1c5d864b8c16af0859695ea1466cdaded806cc30a81ea53b399b1903b64f226546953a37ec7134eba30f16bb08b2f9c87d9730b553c035ff0889d6dc3c4dc5778cc43eb3b87e855b9cf722cbf3c2f31a9107ce0780158410dd6027f488f496759b6164bc0a4337e4560d11f2cabb8827e90bc02b13bf40bd22f25a3d1a3d35e86deaa4ec1efb367c5b1a90868a5ebf95e024906fb8a03787f86cf063c2221a3225d3776bb359ff6a5a0c340ed42b0b853c7e159f673a97ed03ee7d1f373aa5a81b57c7968cca4626f0fdcf3b67799214f2c1d1df9095f152e2432db608828aff4f551eb2fe3d6531c0be6bb03db861ca21bdee5606a170eb772e963ed479285747504a93052432eed013e7ffaea67f6848d508ccfd65bebcded4edd17cb7bf7eafea0efdcad5747b78e0e3e6de0ee01be7afa67f02af9f42ef11036c6a7e17056da2f86438786ee331c3a07fd8440a47a32facec3e273bcfb824c46be0ddedd335fabe768f3de0bcd9c046211cf3d78c36bf1de961bd561bd2df6b125de452bad6fce39cfb7b7b6447aa31b2cc3c5483a5bbc10ed65f770d830ea4f9bf1d0713aba000b8d94a53cfb11bd35571f46c1d9c3151269b2d2f98d3df1dc2f9fa6c11ec9b27c4751e1d990f4c61bf78ef6a0521a2fe81dfe8b2ff3df904234e7f39463a1cc26c36f86ff9e395672ec25a423c5d14af4c1a1e31234d061a0e50faeec160c9ae9bf4c1504b86097ef963eb8f72775fbcefb347df7a413e3fb30c5bfedd180d475dd137d6771329d61b51e03a433c8a7df107dff1f950f3a2abf56f7d16528a42d67af56d25a2cfc6724459387ef1c2d8ef25a766e66cdc0919b7e0f9f869acdfe93aa0a129990e224929e0a41c1b7ae05d657a43ae7594416c81625df4814b517d4e18dd165de98c11c6663ceb32c9f8b38ebe46863a1565a1cbe6285886fcee9fd03e23bc4fe0320a8d6a7b90755a20a69d0bafb18f1dff51f62325f827992c79457af4384608e1c3f88ac974ba07f50bc09df377c59fef837995e9531');
INSERT INTO public.dossiers VALUES ('e955ae83bb3a3f524f1aaf99', 1798893619.7683814, '\x789ced59db6edc3610fd1542792890aef7a2bd486b2028fcd08700695ab429502008624a1cad8848a44a52de6e82fc7b672869575aaf1dbb89530788ed07892287676e6786f487e00a8c955a05e76c366281d0d64a30f8f62128b979870f81812b09db00bfe6c0452115d0e84bed9833b57520d80edc390b592695906a6399d38c5795d15740ab14fce3dee2bc8a96fda98466db9ce3e21c98e3f61d131a2c53284e018811e34a301ae6ac42685af5a4f93506ac1b935c304613d2805eaaba283c6a87bbd1e093190dd7864683dcb9ea7c329985d1788abfb3f3f972bd984d785ac2c4e6ba9ad0f2895f8140bc7ec1477c411cf4fc3b5788274d4191b67fd76024589acc6b973718d282d7025e27dabda10f09b75eca22e553b19ccf66d1228a97ab39fe65e932cae268bece56d93c9e8a78ba5ef0cebab4268c93344a129e4449388545860f693ce7eb75ca937912264b315dcd631e7ab57521d3dd40f1f146babc4e2636d5156cb883f1ae2cee638ba4d0c9e4aec027376e37346451e82d907aaf030bdca4f9e4e9d3e00d7ec9b449a410a0fcb7441618609bee632eadd386f47bfd21802bb4ff40d5dfa452e890cce8d287067911e3031d64dd17f07eb23be1d98de6c5ad318103fef148d58fa44faa95c5efb651a853a320c7df1bee13696d0da92e4b9478b69c363ff1aaaf469b37825da6dcb889d38e17e36a771978340e4cd94251bcf40bac7c0f4d5cc906668c2fa5b6847331c5e76dee8d326756d726054674601947070ab2594f52655ab5f6b2560759b3655f56a60b81b9ced29cabcdb1200c2e3b10333d2d4621af4801c58ec9b2d286bc92c9024e0b452f58e9e415dc28793a90bc9fcf38aa75834cca80813c0faf15180eaca733b6f0f02cd3b5a3d766b5f78b1f278393ac82a7d03aa9e22ef71149be2c28d5aa1ded671d77b5f5fef67e18750f0da71b2829065afddeeb86bf715b8be6a2c9d789ded4451bc138ed4c67677bddac337c7746088326a085971685f1621acd7818a6b1e06b682c3300dc05df1071a985cce46da067b783de72a386907b10476ca8401f7212ce577114c202208a215d0d210b9dda09a5911d97e2ab1ab98f71cee78b087f425842b44cb221c6965d0c32d167da55aa639815b77600b20fab09539f98ed170ba9c32ea20d545ad4aa3f081e275df3e1d7c62e9eb4f75faf5ba8e009784aa4cec0b65d00f7d505b3d0faae25789577398ed4cfd31c530ac137fd8500646f834ce0371931e92c4b6ab1014c39e3673415fc07cb0aae60dc482e41ecf6bd8af453c968f4e8b497a1b76a506cc6ec797668681ab4d28d7c1f83050e7b9a3d78bf87cf052205322ab60aaddd6ecca68e0806d5af4f03e7f7ea767c85bf6b9b31e9eff3e4c5f5325982b57cb36f0aa56297fbba77393a5d9d8f2c1d1c6a23be2a9c4885f40a434479a57bc5f2f3eafa318e73e63b13db87dc4437fc9382a95cb3b9951b1f6b3f7a4629c401a4c2486d72a903f8e2e2d5cfec199ba1189fad37e6f249a70e78e721bd3ad8e8270422d5b3d977f77ed2bd2fc964e4dbc6bb1dd50d8bce9ee85e6ae624106d78b2c1e3c489d2b5a7b92db62d391e7c0aaddf5d2739dfcdd81cf98c8e4b0c2723cb6cb1fbee648f70d8306a47daf1a6c17074da121a394a79ba233e6bfb6c46c139c2191279b1d0e93b7be4b95f6ee7bd11c9b27c4751e1e98ff4c6e3dd8ed6a0521a4f837721bc298568cad7115faca26439fd6608efb96339c7e2211d298e56a2d3edc02568a0fd40cf1f5cd92d1834d3ff992a08f09c9d3ec8f8e0ee761a361a0f69fae14e47c6f7618a7fdb8301a9cc3e105f5feb0f6f8ec9aeb57df0a0ec36fa1e95df72549e1da272b60fc9d6a89d72af2efe6a829234be4f38370bc3eb150acb96b367a5b41689ff5a91a28ffb636daf46792d07ad783b70a84d7f343701ed627f7fa71a894c48711449174250f0d595407ec552e77c159119568b9c5f4914d5091ad48dd9e9ba11c31ae205e74992ae45980c72b4b5502f2df697164dc4b7fb8c3e81f81eb1ff080a54ef26e6515154260d5ab78b117f89fc1893f914cca33c3eceabff76c8ed6ee606b9d51ffc1a07dc3b645808115f67cb3588d5027bb3f9375405bfcc69e5a0e44577999aecd825ddd95e8e1fe6d6d62bf2088f475faf6ebd691c82b972b861aa371ba0ff36bd6d72c9dbe9e3bf23a8244e');
INSERT INTO public.ledger VALUES (1, '9f3960a3dfd99a012d2a0f0e', 7000000001, 1, 'blocked', 1798893616.0989914, '{"version": 1, "id": "9f3960a3dfd99a012d2a0f0e", "kind": "verdict", "at": "2027-01-02T12:40:16Z", "repository": "acme/shop", "repository_id": 7000000001, "pull": 1, "head": "28bc7bbab7b20e4fab7c83a99cab3b2b5d0638a2", "merge_group": false, "verdict": "blocked", "error": null, "receipt": {"payloadType": "application/vnd.in-toto+json", "payload": "eyJfdHlwZSI6Imh0dHBzOi8vaW4tdG90by5pby9TdGF0ZW1lbnQvdjEiLCJzdWJqZWN0IjpbeyJuYW1lIjoiaHR0cDovLzEyNy4wLjAuMTozNTk0MS9hY21lL3Nob3AvcHVsbC8xIiwiZGlnZXN0Ijp7ImdpdENvbW1pdCI6IjI4YmM3YmJhYjdiMjBlNGZhYjdjODNhOTljYWIzYjJiNWQwNjM4YTIifX1dLCJwcmVkaWNhdGVUeXBlIjoidXJuOnNjb3BlZ2F0ZTp2ZXJkaWN0OnYxIiwicHJlZGljYXRlIjp7InNjb3BlZ2F0ZSI6IjAuMS4wIiwidmVyZGljdCI6ImJsb2NrZWQiLCJjb25jbHVzaW9uIjoiYWN0aW9uX3JlcXVpcmVkIiwiZXJyb3IiOm51bGwsImNvbW1pdHMiOnsiYmFzZSI6IjRjYTBkNTMxMTc0Nzg1NjM1NjNmYzU3Zjg3MzlmNmYzODBkODA5NGEiLCJoZWFkIjoiMjhiYzdiYmFiN2IyMGU0ZmFiN2M4M2E5OWNhYjNiMmI1ZDA2MzhhMiIsImV4YWN0IjpmYWxzZX0sInBvbGljeSI6eyJwYXRoIjoiLmdpdGh1Yi9zY29wZWdhdGUueW1sIiwiY29tbWl0IjoiNGNhMGQ1MzExNzQ3ODU2MzU2M2ZjNTdmODczOWY2ZjM4MGQ4MDk0YSIsInJlcG9zaXRvcnlfdXJsIjpudWxsLCJzaGEyNTYiOiIxZjkzZTliMDA3ZWJkN2Y1MDlkM2I2NjhmMjI3NTNjZTJkZTdkZDhjYmIzNjM1ZjFjMzNjZTRkZjc3OGE5OTU5IiwiY29udGVudCI6bnVsbH0sInNjb3BlIjpbeyJzb3VyY2UiOiJ0aGUgcHVsbCByZXF1ZXN0IiwicGlubmVkIjpmYWxzZSwiYnlfcGVyc29uIjpmYWxzZSwicGF0aHMiOlsic2VhcmNoLyoqIl19LHsic291cmNlIjoidGhlIHNjb3BlIHBpbm5lZCBmcm9tIHRoZSBwdWxsIHJlcXVlc3QiLCJwaW5uZWQiOnRydWUsImJ5X3BlcnNvbiI6ZmFsc2UsInBhdGhzIjpbInNlYXJjaC8qKiJdfV0sInNjb3JlIjoyOSwiZmluZGluZ3MiOlt7InJ1bGUiOiJvdXQtb2Ytc2NvcGUiLCJsZXZlbCI6InJldmlldyIsInBhdGgiOiJjYXJ0L2xhdGUucHkiLCJjb2RlIjoiNzI4NDA3MWEyMmM4ZGE5ZSIsImFwcHJvdmVkX2J5IjpudWxsfSx7InJ1bGUiOiJvdXQtb2Ytc2NvcGUiLCJsZXZlbCI6InJldmlldyIsInBhdGgiOiJjYXJ0L3RvdGFsLnB5IiwiY29kZSI6IjJlN2E5ZjU5ZWQ2NDQ2NzMiLCJhcHByb3ZlZF9ieSI6bnVsbH0seyJydWxlIjoib3V0LW9mLXNjb3BlIiwibGV2ZWwiOiJyZXZpZXciLCJwYXRoIjoiZG9jcy9ub3Rlcy5tZCIsImNvZGUiOiIzYTM0Nzc3NzJlNWU3NWJmIiwiYXBwcm92ZWRfYnkiOm51bGx9LHsicnVsZSI6InN0cmF5LWZpbGUiLCJsZXZlbCI6Indhcm4iLCJwYXRoIjoiY2FydC9sYXRlLnB5IiwiY29kZSI6IjA4M2E5Y2E5N2E0NjdiNTAiLCJhcHByb3ZlZF9ieSI6bnVsbH0seyJydWxlIjoic3RyYXktZmlsZSIsImxldmVsIjoid2FybiIsInBhdGgiOiJjYXJ0L3RvdGFsLnB5IiwiY29kZSI6ImIyMzY4NzJlNGVlNzhlYzYiLCJhcHByb3ZlZF9ieSI6bnVsbH0seyJydWxlIjoidGVzdHMtbWlzc2luZyIsImxldmVsIjoibm90ZSIsInBhdGgiOm51bGwsImNvZGUiOiI4ZTllODRhYWJiYzlkMmI2IiwiYXBwcm92ZWRfYnkiOm51bGx9XSwiYXBwcm92YWxzIjpbXSwiY29udGV4dCI6eyJyZXBvc2l0b3J5X3VybCI6Imh0dHA6Ly8xMjcuMC4wLjE6MzU5NDEvYWNtZS9zaG9wIiwibnVtYmVyIjoxLCJ0aXRsZSI6IlJhbmsgYWNjZW50ZWQgcXVlcmllcyIsImJvZHkiOiJgYGBzY29wZVxuZ29hbDogUmFuayBhY2NlbnRlZCBxdWVyaWVzXG5zZWFyY2gvKipcbmBgYFxuIiwiYXV0aG9yIjp7ImxvZ2luIjoiY2xhdWRlW2JvdF0iLCJpZCI6NTAwMDAwMDA3MywiYm90Ijp0cnVlLCJ0ZWFtcyI6W119LCJicmFuY2giOiJyYW5rIiwiYmFzZV9icmFuY2giOiJtYWluIiwiZnJvbV9mb3JrIjpmYWxzZSwiaXNzdWVzIjpbXSwicGlucyI6W3sidGV4dCI6In5+fnNjb3BlXG5nb2FsOiBSYW5rIGFjY2VudGVkIHF1ZXJpZXNcbnNlYXJjaC8qKlxufn5+Iiwic291cmNlIjoidGhlIHB1bGwgcmVxdWVzdCIsInVybCI6Imh0dHA6Ly8xMjcuMC4wLjE6MzU5NDEvYWNtZS9zaG9wL3B1bGwvMSIsImF1dGhvciI6ImNsYXVkZVtib3RdIiwiYnlfcGVyc29uIjpmYWxzZSwiZXJhc2VkIjpmYWxzZX1dLCJhbGxvd2FuY2VzIjpbXSwiYXBwcm92YWxzIjpbXSwib3RoZXJzIjpbXX0sImlkIjoiOWYzOTYwYTNkZmQ5OWEwMTJkMmEwZjBlIiwiaXNzdWVkX2F0IjoiMjAyNy0wMS0wMlQxMjo0MDoxNloiLCJyZXBvc2l0b3J5X2lkIjo3MDAwMDAwMDAxLCJtZXJnZV9ncm91cCI6ZmFsc2V9fQ==", "signatures": [{"keyid": "52329cc6e21c7fdb8321256e4434e94a789d661472132e05a67e36d14a55c799", "sig": "v2bzYnLtZKuuhv0eLf9u7MKOTE2+VO5l+kMkw4xXoSgeR20MyW/CgLO6KTy4h3CANF6bDkfcUjw/72bk2NFsDg=="}]}}');
INSERT INTO public.ledger VALUES (2, '826e448e44cd428a442e2de3', 7000000001, 1, NULL, 1798893619.7683814, '{"version": 1, "id": "826e448e44cd428a442e2de3", "kind": "approval", "at": "2027-01-02T12:40:19Z", "repository": "acme/shop", "repository_id": 7000000001, "pull": 1, "by": "lead", "code": "2e7a9f59ed644673", "reason": "", "url": "http://127.0.0.1:35941/acme/shop/pull/1#issuecomment-5000000086", "rule": "out-of-scope", "path": "cart/total.py"}');
INSERT INTO public.ledger VALUES (3, 'e955ae83bb3a3f524f1aaf99', 7000000001, 1, 'blocked', 1798893619.7683814, '{"version": 1, "id": "e955ae83bb3a3f524f1aaf99", "kind": "verdict", "at": "2027-01-02T12:40:19Z", "repository": "acme/shop", "repository_id": 7000000001, "pull": 1, "head": "28bc7bbab7b20e4fab7c83a99cab3b2b5d0638a2", "merge_group": false, "verdict": "blocked", "error": null, "receipt": {"payloadType": "application/vnd.in-toto+json", "payload": "eyJfdHlwZSI6Imh0dHBzOi8vaW4tdG90by5pby9TdGF0ZW1lbnQvdjEiLCJzdWJqZWN0IjpbeyJuYW1lIjoiaHR0cDovLzEyNy4wLjAuMTozNTk0MS9hY21lL3Nob3AvcHVsbC8xIiwiZGlnZXN0Ijp7ImdpdENvbW1pdCI6IjI4YmM3YmJhYjdiMjBlNGZhYjdjODNhOTljYWIzYjJiNWQwNjM4YTIifX1dLCJwcmVkaWNhdGVUeXBlIjoidXJuOnNjb3BlZ2F0ZTp2ZXJkaWN0OnYxIiwicHJlZGljYXRlIjp7InNjb3BlZ2F0ZSI6IjAuMS4wIiwidmVyZGljdCI6ImJsb2NrZWQiLCJjb25jbHVzaW9uIjoiYWN0aW9uX3JlcXVpcmVkIiwiZXJyb3IiOm51bGwsImNvbW1pdHMiOnsiYmFzZSI6IjRjYTBkNTMxMTc0Nzg1NjM1NjNmYzU3Zjg3MzlmNmYzODBkODA5NGEiLCJoZWFkIjoiMjhiYzdiYmFiN2IyMGU0ZmFiN2M4M2E5OWNhYjNiMmI1ZDA2MzhhMiIsImV4YWN0IjpmYWxzZX0sInBvbGljeSI6eyJwYXRoIjoiLmdpdGh1Yi9zY29wZWdhdGUueW1sIiwiY29tbWl0IjoiNGNhMGQ1MzExNzQ3ODU2MzU2M2ZjNTdmODczOWY2ZjM4MGQ4MDk0YSIsInJlcG9zaXRvcnlfdXJsIjpudWxsLCJzaGEyNTYiOiIxZjkzZTliMDA3ZWJkN2Y1MDlkM2I2NjhmMjI3NTNjZTJkZTdkZDhjYmIzNjM1ZjFjMzNjZTRkZjc3OGE5OTU5IiwiY29udGVudCI6bnVsbH0sInNjb3BlIjpbeyJzb3VyY2UiOiJ0aGUgcHVsbCByZXF1ZXN0IiwicGlubmVkIjpmYWxzZSwiYnlfcGVyc29uIjpmYWxzZSwicGF0aHMiOlsic2VhcmNoLyoqIl19LHsic291cmNlIjoidGhlIHNjb3BlIHBpbm5lZCBmcm9tIHRoZSBwdWxsIHJlcXVlc3QiLCJwaW5uZWQiOnRydWUsImJ5X3BlcnNvbiI6ZmFsc2UsInBhdGhzIjpbInNlYXJjaC8qKiJdfV0sInNjb3JlIjoyOSwiZmluZGluZ3MiOlt7InJ1bGUiOiJvdXQtb2Ytc2NvcGUiLCJsZXZlbCI6InJldmlldyIsInBhdGgiOiJjYXJ0L2xhdGUucHkiLCJjb2RlIjoiNzI4NDA3MWEyMmM4ZGE5ZSIsImFwcHJvdmVkX2J5IjpudWxsfSx7InJ1bGUiOiJvdXQtb2Ytc2NvcGUiLCJsZXZlbCI6InJldmlldyIsInBhdGgiOiJkb2NzL25vdGVzLm1kIiwiY29kZSI6IjNhMzQ3Nzc3MmU1ZTc1YmYiLCJhcHByb3ZlZF9ieSI6bnVsbH0seyJydWxlIjoic3RyYXktZmlsZSIsImxldmVsIjoid2FybiIsInBhdGgiOiJjYXJ0L2xhdGUucHkiLCJjb2RlIjoiMDgzYTljYTk3YTQ2N2I1MCIsImFwcHJvdmVkX2J5IjpudWxsfSx7InJ1bGUiOiJzdHJheS1maWxlIiwibGV2ZWwiOiJ3YXJuIiwicGF0aCI6ImNhcnQvdG90YWwucHkiLCJjb2RlIjoiYjIzNjg3MmU0ZWU3OGVjNiIsImFwcHJvdmVkX2J5IjpudWxsfSx7InJ1bGUiOiJ0ZXN0cy1taXNzaW5nIiwibGV2ZWwiOiJub3RlIiwicGF0aCI6bnVsbCwiY29kZSI6IjhlOWU4NGFhYmJjOWQyYjYiLCJhcHByb3ZlZF9ieSI6bnVsbH0seyJydWxlIjoib3V0LW9mLXNjb3BlIiwibGV2ZWwiOiJyZXZpZXciLCJwYXRoIjoiY2FydC90b3RhbC5weSIsImNvZGUiOiIyZTdhOWY1OWVkNjQ0NjczIiwiYXBwcm92ZWRfYnkiOiJsZWFkIn1dLCJhcHByb3ZhbHMiOlt7ImNvZGUiOiIyZTdhOWY1OWVkNjQ0NjczIiwiYnkiOiJsZWFkIiwib3ZlcnJpZGUiOmZhbHNlLCJyZWFzb24iOiIiLCJ1cmwiOiJodHRwOi8vMTI3LjAuMC4xOjM1OTQxL2FjbWUvc2hvcC9wdWxsLzEjaXNzdWVjb21tZW50LTUwMDAwMDAwODYiLCJydWxlIjoib3V0LW9mLXNjb3BlIiwiZmlndXJlcyI6W119XSwiY29udGV4dCI6eyJyZXBvc2l0b3J5X3VybCI6Imh0dHA6Ly8xMjcuMC4wLjE6MzU5NDEvYWNtZS9zaG9wIiwibnVtYmVyIjoxLCJ0aXRsZSI6IlJhbmsgYWNjZW50ZWQgcXVlcmllcyIsImJvZHkiOiJgYGBzY29wZVxuZ29hbDogUmFuayBhY2NlbnRlZCBxdWVyaWVzXG5zZWFyY2gvKipcbmBgYFxuIiwiYXV0aG9yIjp7ImxvZ2luIjoiY2xhdWRlW2JvdF0iLCJpZCI6NTAwMDAwMDA3MywiYm90Ijp0cnVlLCJ0ZWFtcyI6W119LCJicmFuY2giOiJyYW5rIiwiYmFzZV9icmFuY2giOiJtYWluIiwiZnJvbV9mb3JrIjpmYWxzZSwiaXNzdWVzIjpbXSwicGlucyI6W3sidGV4dCI6In5+fnNjb3BlXG5nb2FsOiBSYW5rIGFjY2VudGVkIHF1ZXJpZXNcbnNlYXJjaC8qKlxufn5+Iiwic291cmNlIjoidGhlIHB1bGwgcmVxdWVzdCIsInVybCI6Imh0dHA6Ly8xMjcuMC4wLjE6MzU5NDEvYWNtZS9zaG9wL3B1bGwvMSIsImF1dGhvciI6ImNsYXVkZVtib3RdIiwiYnlfcGVyc29uIjpmYWxzZSwiZXJhc2VkIjpmYWxzZX1dLCJhbGxvd2FuY2VzIjpbXSwiYXBwcm92YWxzIjpbXSwib3RoZXJzIjpbXX0sImlkIjoiZTk1NWFlODNiYjNhM2Y1MjRmMWFhZjk5IiwiaXNzdWVkX2F0IjoiMjAyNy0wMS0wMlQxMjo0MDoxOVoiLCJyZXBvc2l0b3J5X2lkIjo3MDAwMDAwMDAxLCJtZXJnZV9ncm91cCI6ZmFsc2V9fQ==", "signatures": [{"keyid": "52329cc6e21c7fdb8321256e4434e94a789d661472132e05a67e36d14a55c799", "sig": "xQbH50aPCLFZEuyYTDRACLl9Br7LU6NlXOqEVJD8FnUdITLBHXBUJvySPO5FP02tQOxce4Z7a9jTicuy37W7Bw=="}]}}');
INSERT INTO public.policies VALUES (7000000001, '\x666f7262696464656e3a205b2762696c6c696e672f2a2a275d0a');
INSERT INTO public.public_keys VALUES ('52329cc6e21c7fdb8321256e4434e94a789d661472132e05a67e36d14a55c799', '-----BEGIN PUBLIC KEY-----
MCowBQYDK2VwAyEAmNoKZYIN4fZQzOTWG/g7GVwK//573syk+YUBz6z3GW8=
', 1798893611.33764);
INSERT INTO public.pulls VALUES (7000000001, 1, 'open', 'acme:rank', '  ', 'c8f7e1f77bc77e8c', '1:c460b2ff64eafc24:407074c46ff59ff1', 1798893619.789612, '{"head": "28bc7bbab7b20e4fab7c83a99cab3b2b5d0638a2", "base": "main", "trunk": "main", "title": "Rank accented queries", "check": "scopegate", "updated_at": "2027-01-02T12:40:19Z", "read_until": "2027-01-02T12:40:15Z", "findings": "6d89b7789ba794fc", "pushes": 0, "touches": [{"path": "cart/late.py", "hub": false, "lines": ["*"], "removed_names": [], "imports": []}, {"path": "cart/total.py", "hub": false, "lines": ["b7e2bf710b"], "removed_names": [], "imports": []}, {"path": "docs/notes.md", "hub": false, "lines": ["*"], "removed_names": [], "imports": []}, {"path": "search/rank.py", "hub": false, "lines": ["71ce5adb8b"], "removed_names": [], "imports": []}], "collides": [], "stopped": ""}', '[{"text": "```scope\ngoal: Rank accented queries\nsearch/**\n```\n", "source": "the pull request", "url": "http://127.0.0.1:35941/acme/shop/pull/1", "author": "claude[bot]", "by_person": false, "erased": false}]', '{"repository_url": "http://127.0.0.1:35941/acme/shop", "number": 1, "title": "Rank accented queries", "body": "```scope\ngoal: Rank accented queries\nsearch/**\n```\n", "author": {"login": "claude[bot]", "id": 5000000073, "bot": true, "teams": []}, "branch": "rank", "base_branch": "main", "from_fork": false, "issues": [], "pins": [{"text": "```scope\ngoal: Rank accented queries\nsearch/**\n```\n", "source": "the pull request", "url": "http://127.0.0.1:35941/acme/shop/pull/1", "author": "claude[bot]", "by_person": false, "erased": false}], "allowances": [], "approvals": [{"code": "2e7a9f59ed644673", "by": "lead", "override": false, "reason": "", "url": "http://127.0.0.1:35941/acme/shop/pull/1#issuecomment-5000000086", "rule": "out-of-scope", "figures": []}], "others": []}');
INSERT INTO public.pulses VALUES ('deliveries', 1798893614.5435376);
INSERT INTO public.pulses VALUES ('sweep', 1798893614.6951778);
INSERT INTO public.pulses VALUES ('2c3ebc1c5f674123bd6d93cdcdbab55f', 1798893619.6813967);
INSERT INTO public.repositories VALUES (7000000001, 7000000002, 'acme/shop', NULL);
INSERT INTO public.tallies VALUES (7000000001, 1798416000, 'dd3344fc3df7093f', '["rule", "out-of-scope", "review", "open"]', 1);
INSERT INTO public.tallies VALUES (7000000001, 1798416000, '7d902c99fea85800', '["rule", "stray-file", "warn", "open"]', 1);
INSERT INTO public.tallies VALUES (7000000001, 1798416000, 'ed563f8f7ad6a818', '["task", "agent:claude", "source", "pulls"]', 1);
INSERT INTO public.tallies VALUES (7000000001, 1798416000, '861936ca9053d10f', '["task", "agent:claude", "source", "approved"]', 1);
SELECT pg_catalog.setval('public.decisions_id_seq', 1, true);
SELECT pg_catalog.setval('public.ledger_position_seq', 3, true);
ALTER TABLE ONLY dbos.application_versions
    ADD CONSTRAINT application_versions_pkey PRIMARY KEY (version_id);
ALTER TABLE ONLY dbos.application_versions
    ADD CONSTRAINT application_versions_version_name_key UNIQUE (version_name);
ALTER TABLE ONLY dbos.dbos_migrations
    ADD CONSTRAINT dbos_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY dbos.durable_object_state
    ADD CONSTRAINT durable_object_state_pkey PRIMARY KEY (application_name, object_name, object_id, key);
ALTER TABLE ONLY dbos.event_dispatch_kv
    ADD CONSTRAINT event_dispatch_kv_pkey PRIMARY KEY (service_name, workflow_fn_name, key);
ALTER TABLE ONLY dbos.external_objects
    ADD CONSTRAINT external_objects_pkey PRIMARY KEY (store_id, object_key);
ALTER TABLE ONLY dbos.notifications
    ADD CONSTRAINT notifications_pkey PRIMARY KEY (message_uuid);
ALTER TABLE ONLY dbos.operation_outputs
    ADD CONSTRAINT operation_outputs_pkey PRIMARY KEY (workflow_uuid, function_id);
ALTER TABLE ONLY dbos.queues
    ADD CONSTRAINT queues_name_key UNIQUE (name);
ALTER TABLE ONLY dbos.queues
    ADD CONSTRAINT queues_pkey PRIMARY KEY (queue_id);
ALTER TABLE ONLY dbos.streams
    ADD CONSTRAINT streams_pkey PRIMARY KEY (workflow_uuid, key, "offset");
ALTER TABLE ONLY dbos.workflow_events_history
    ADD CONSTRAINT workflow_events_history_pkey PRIMARY KEY (workflow_uuid, function_id, key);
ALTER TABLE ONLY dbos.workflow_events
    ADD CONSTRAINT workflow_events_pkey PRIMARY KEY (workflow_uuid, key);
ALTER TABLE ONLY dbos.workflow_input
    ADD CONSTRAINT workflow_input_pkey PRIMARY KEY (workflow_uuid);
ALTER TABLE ONLY dbos.workflow_output
    ADD CONSTRAINT workflow_output_pkey PRIMARY KEY (workflow_uuid);
ALTER TABLE ONLY dbos.workflow_schedules
    ADD CONSTRAINT workflow_schedules_pkey PRIMARY KEY (schedule_id);
ALTER TABLE ONLY dbos.workflow_schedules
    ADD CONSTRAINT workflow_schedules_schedule_name_key UNIQUE (schedule_name);
ALTER TABLE ONLY dbos.workflow_status
    ADD CONSTRAINT workflow_status_pkey PRIMARY KEY (workflow_uuid);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.courses
    ADD CONSTRAINT courses_pkey PRIMARY KEY (repository_id, number);
ALTER TABLE ONLY public.decisions
    ADD CONSTRAINT decisions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.dossiers
    ADD CONSTRAINT dossiers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.erasures
    ADD CONSTRAINT erasures_pkey PRIMARY KEY (repository_id);
ALTER TABLE ONLY public.ledger
    ADD CONSTRAINT ledger_id_key UNIQUE (id);
ALTER TABLE ONLY public.ledger
    ADD CONSTRAINT ledger_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY public.policies
    ADD CONSTRAINT policies_pkey PRIMARY KEY (repository_id);
ALTER TABLE ONLY public.public_keys
    ADD CONSTRAINT public_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.pulls
    ADD CONSTRAINT pulls_pkey PRIMARY KEY (repository, number);
ALTER TABLE ONLY public.pulses
    ADD CONSTRAINT pulses_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.repositories
    ADD CONSTRAINT repositories_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.tallies
    ADD CONSTRAINT tallies_pkey PRIMARY KEY (repository_id, week, digest);
CREATE INDEX idx_application_versions_owner_timestamp ON dbos.application_versions USING btree (application_name, version_timestamp DESC);
CREATE INDEX idx_application_versions_timestamp ON dbos.application_versions USING btree (version_timestamp DESC);
CREATE INDEX idx_external_objects_store_created_at ON dbos.external_objects USING btree (store_id, created_at);
CREATE INDEX idx_operation_outputs_completed_at_function_name_v2 ON dbos.operation_outputs USING btree (completed_at_epoch_ms, function_name) INCLUDE (application_name);
CREATE INDEX idx_operation_outputs_retention ON dbos.operation_outputs USING btree (retention_timestamp);
CREATE INDEX idx_workflow_input_retention ON dbos.workflow_input USING btree (retention_timestamp);
CREATE INDEX idx_workflow_output_retention ON dbos.workflow_output USING btree (retention_timestamp);
CREATE INDEX idx_workflow_status_archive_pending ON dbos.workflow_status USING btree (application_name, completed_at, workflow_uuid) WHERE (archive_pending IS TRUE);
CREATE INDEX idx_workflow_status_attributes ON dbos.workflow_status USING gin (attributes) WHERE (attributes IS NOT NULL);
CREATE INDEX idx_workflow_status_completed_at ON dbos.workflow_status USING btree (completed_at) WHERE (completed_at IS NOT NULL);
CREATE INDEX idx_workflow_status_deadline_v2 ON dbos.workflow_status USING btree (workflow_deadline_epoch_ms) WHERE ((status = ANY (ARRAY['ENQUEUED'::text, 'PENDING'::text, 'DELAYED'::text, 'SUSPENDED'::text])) AND (workflow_deadline_epoch_ms IS NOT NULL));
CREATE INDEX idx_workflow_status_delayed ON dbos.workflow_status USING btree (delay_until_epoch_ms) WHERE (status = 'DELAYED'::text);
CREATE INDEX idx_workflow_status_failed ON dbos.workflow_status USING btree (status, created_at) WHERE (status = ANY (ARRAY['ERROR'::text, 'CANCELLED'::text, 'MAX_RECOVERY_ATTEMPTS_EXCEEDED'::text]));
CREATE INDEX idx_workflow_status_forked_from ON dbos.workflow_status USING btree (forked_from) WHERE (forked_from IS NOT NULL);
CREATE INDEX idx_workflow_status_in_flight_v2 ON dbos.workflow_status USING btree (queue_name, status, priority, created_at) INCLUDE (application_name) WHERE (status = ANY (ARRAY['ENQUEUED'::text, 'PENDING'::text]));
CREATE INDEX idx_workflow_status_object ON dbos.workflow_status USING btree (object_name, created_at) INCLUDE (application_name) WHERE (object_name IS NOT NULL);
CREATE INDEX idx_workflow_status_object_id ON dbos.workflow_status USING btree (object_id, created_at) INCLUDE (application_name) WHERE (object_id IS NOT NULL);
CREATE INDEX idx_workflow_status_parent_workflow_id ON dbos.workflow_status USING btree (parent_workflow_id) WHERE (parent_workflow_id IS NOT NULL);
CREATE INDEX idx_workflow_status_partition_dequeue_v3 ON dbos.workflow_status USING btree (queue_name, status, queue_partition_key, priority, created_at, workflow_uuid) INCLUDE (application_name) WHERE ((status = ANY (ARRAY['ENQUEUED'::text, 'PENDING'::text])) AND (queue_partition_key IS NOT NULL));
CREATE INDEX idx_workflow_status_pending ON dbos.workflow_status USING btree (created_at) WHERE (status = 'PENDING'::text);
CREATE INDEX idx_workflow_status_rate_limited ON dbos.workflow_status USING btree (queue_name, started_at_epoch_ms) WHERE (rate_limited = true);
CREATE INDEX idx_workflow_status_schedule_name ON dbos.workflow_status USING btree (schedule_name) WHERE (schedule_name IS NOT NULL);
CREATE INDEX idx_workflow_status_started_at ON dbos.workflow_status USING btree (started_at_epoch_ms) WHERE (started_at_epoch_ms IS NOT NULL);
CREATE INDEX idx_workflow_status_suspended ON dbos.workflow_status USING btree (delay_until_epoch_ms) WHERE (status = 'SUSPENDED'::text);
CREATE INDEX idx_workflow_topic ON dbos.notifications USING btree (destination_uuid, topic);
CREATE UNIQUE INDEX uq_application_versions_owner_version ON dbos.application_versions USING btree (application_name, version_name) WHERE (application_name IS NOT NULL);
CREATE UNIQUE INDEX uq_application_versions_unclaimed_version ON dbos.application_versions USING btree (version_name) WHERE (application_name IS NULL);
CREATE UNIQUE INDEX uq_workflow_status_dedup_id ON dbos.workflow_status USING btree (queue_name, deduplication_id) WHERE (deduplication_id IS NOT NULL);
CREATE INDEX workflow_status_created_at_index ON dbos.workflow_status USING btree (created_at);
CREATE INDEX courses_by_state ON public.courses USING btree (repository_id, state, waiting_since);
CREATE UNIQUE INDEX decisions_by_key ON public.decisions USING btree (repository, number, key);
CREATE INDEX ix_dossiers_at ON public.dossiers USING btree (at);
CREATE INDEX ledger_by_outcome ON public.ledger USING btree (repository_id, outcome, at);
CREATE INDEX ledger_by_pull ON public.ledger USING btree (repository_id, number, "position");
CREATE INDEX pulls_by_source ON public.pulls USING btree (repository, source);
CREATE INDEX pulls_by_state ON public.pulls USING btree (repository, state);
CREATE TRIGGER no_delete BEFORE DELETE ON public.ledger FOR EACH ROW EXECUTE FUNCTION public.keep_ledger();
CREATE TRIGGER no_update BEFORE UPDATE OR TRUNCATE ON public.ledger FOR EACH STATEMENT EXECUTE FUNCTION public.keep_ledger();
ALTER TABLE ONLY dbos.notifications
    ADD CONSTRAINT notifications_destination_uuid_fkey FOREIGN KEY (destination_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY dbos.streams
    ADD CONSTRAINT streams_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY dbos.workflow_events_history
    ADD CONSTRAINT workflow_events_history_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY dbos.workflow_events
    ADD CONSTRAINT workflow_events_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
