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
INSERT INTO dbos.application_versions VALUES ('933963fd-8650-45b2-a5b1-c97414d022bb', 'queue-v1', 1798894130309, 1798894130309, 'scopegate');
INSERT INTO dbos.dbos_migrations VALUES (142);
INSERT INTO dbos.queues VALUES ('82cfd904-613f-443c-8bd4-9bb692bfa8fe', 'jobs', NULL, 1, NULL, NULL, true, true, 0.25, 1798894130379, 1798894130377, 'scopegate', 1, NULL, NULL, NULL);
INSERT INTO dbos.workflow_input VALUES ('c4174fc0793dae64:6affb78e-4a60-4e3b-a126-e0b1c6bc9777', '{"namedArgs":{},"positionalArgs":[{"kind":"review","installation":7000000002,"repository":7000000001,"name":"acme/shop","number":1,"head":"13e5e5e08f7d0fe0dcb026902f82fbc15b8d8a78","branch":"main","default":"main","updated_at":"2027-01-02T12:48:54Z","subject":"","order":null,"force":false,"background":false,"tries":0,"deaths":0,"failure":""}]}', 1798894134202);
INSERT INTO dbos.workflow_input VALUES ('573cf4c997a08bf2:eb94083d-c995-438a-9526-cd8691834d8a', '{"namedArgs":{},"positionalArgs":[{"kind":"command","installation":7000000002,"repository":7000000001,"name":"acme/shop","number":1,"head":"","branch":"","default":"main","updated_at":"","subject":"","order":{"kind":"comment","id":7000000003,"by":"lead","text":"approve 3a3477772e5e75bf","at":"2027-01-02T12:48:55Z","url":"http://127.0.0.1:46853/acme/shop/pull/1#issuecomment-7000000003","node":"Comment_7000000003","unfit":"","edited":false},"force":false,"background":false,"tries":0,"deaths":0,"failure":""}]}', 1798894135738);
INSERT INTO dbos.workflow_input VALUES ('ee354d5d63b67ae4:ace4826f-8ed0-47b3-8a34-7b83c5d2d30a', '{"namedArgs":{},"positionalArgs":[{"kind":"survey","installation":7000000002,"repository":7000000001,"name":"acme/shop","number":0,"head":"","branch":"","default":"main","updated_at":"","subject":"13e5e5e08f7d0fe0dcb026902f82fbc15b8d8a78","order":null,"force":false,"background":false,"tries":0,"deaths":0,"failure":""}]}', 1798894135774);
INSERT INTO dbos.workflow_input VALUES ('94a992cbb142f9db:825fecc8-7611-4ad5-be1d-f4f94cd15115', '{"namedArgs":{},"positionalArgs":[{"kind":"push","installation":7000000002,"repository":7000000001,"name":"acme/shop","number":0,"head":"","branch":"main","default":"main","updated_at":"","subject":"","order":null,"force":false,"background":true,"tries":0,"deaths":0,"failure":""}]}', 1798894135798);
INSERT INTO dbos.workflow_input VALUES ('74484965411e0c82:592a4e24-7b62-43be-a442-4e9149755976', '{"namedArgs":{},"positionalArgs":[{"kind":"issue","installation":7000000002,"repository":0,"name":"","number":0,"head":"","branch":"","default":"","updated_at":"","subject":"http://127.0.0.1:46853/acme/shop/issues/3","order":null,"force":false,"background":false,"tries":0,"deaths":0,"failure":""}]}', 1798894135816);
INSERT INTO dbos.workflow_input VALUES ('686ee67aa9f1fdfa:65950e42-d79c-46ed-b3bf-7c46548e73b8', '{"namedArgs":{},"positionalArgs":[{"kind":"group","installation":7000000002,"repository":7000000001,"name":"acme/shop","number":0,"head":"edf320c42bf9c2ba7f88cf9b0206cc66146a0fb9","branch":"main","default":"main","updated_at":"","subject":"","order":null,"force":false,"background":false,"tries":0,"deaths":0,"failure":""}]}', 1798894135839);
INSERT INTO dbos.workflow_input VALUES ('9038a217574a0741:90f30b6f-a763-4719-a987-d26ad5c5607a', '{"namedArgs":{},"positionalArgs":[{"kind":"installation","installation":7000000002,"repository":0,"name":"","number":0,"head":"","branch":"","default":"","updated_at":"","subject":"","order":null,"force":true,"background":false,"tries":0,"deaths":0,"failure":""}]}', 1798894135861);
INSERT INTO dbos.workflow_input VALUES ('7689fabe338c763c:f78b1e7e46b94befb2bd0fdc726892f8', '{"namedArgs":{},"positionalArgs":[{"kind":"sweep","installation":0,"repository":0,"name":"","number":1,"head":"","branch":"","default":"","updated_at":"","subject":"","order":null,"force":false,"background":true,"tries":0,"deaths":0,"failure":""}]}', 1798894136112);
INSERT INTO dbos.workflow_input VALUES ('17ec650b451a407d:34b40c28456446d0ba884189e8308b99', '{"namedArgs":{},"positionalArgs":[{"kind":"forget","installation":7000000002,"repository":7000000001,"name":"acme/shop","number":0,"head":"","branch":"","default":"","updated_at":"","subject":"","order":null,"force":false,"background":false,"tries":0,"deaths":0,"failure":""}]}', 1798894136135);
INSERT INTO dbos.workflow_status VALUES ('c4174fc0793dae64:6affb78e-4a60-4e3b-a126-e0b1c6bc9777', 'PENDING', 'job', NULL, NULL, NULL, NULL, NULL, NULL, 'e37afaf80c0b40109cf957c3c7a0cdc2', 1798894134202, 1798894134222, 'queue-v1', NULL, NULL, NULL, 1, 'jobs', NULL, NULL, NULL, 1798894134222, NULL, 1, 'repository 7000000001', NULL, 'fb4f9048-7bcf-45dc-af0c-e017f9bec8ac', NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'scopegate', '8d81996b-5f35-4ed9-b7f0-2bdd11d59b9e', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('573cf4c997a08bf2:eb94083d-c995-438a-9526-cd8691834d8a', 'ENQUEUED', 'job', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798894135734, 1798894135734, 'queue-v1', NULL, NULL, NULL, 0, 'jobs', NULL, NULL, NULL, NULL, NULL, 1, 'repository 7000000001', NULL, NULL, NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'scopegate', 'f4433069-3856-4ada-9c50-b2a38740592e', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('ee354d5d63b67ae4:ace4826f-8ed0-47b3-8a34-7b83c5d2d30a', 'ENQUEUED', 'job', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798894135770, 1798894135770, 'queue-v1', NULL, NULL, NULL, 0, 'jobs', NULL, NULL, NULL, NULL, NULL, 1, 'repository 7000000001', NULL, NULL, NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'scopegate', '2bc82cd1-cca1-40d6-981f-be45cc4d95da', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('94a992cbb142f9db:825fecc8-7611-4ad5-be1d-f4f94cd15115', 'ENQUEUED', 'job', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798894135797, 1798894135797, 'queue-v1', NULL, NULL, NULL, 0, 'jobs', NULL, NULL, NULL, NULL, NULL, 2, 'repository 7000000001', NULL, NULL, NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'scopegate', '1a1d6e9f-f1e2-4fd4-a01a-649fdf0a2a29', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('74484965411e0c82:592a4e24-7b62-43be-a442-4e9149755976', 'ENQUEUED', 'job', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798894135816, 1798894135816, 'queue-v1', NULL, NULL, NULL, 0, 'jobs', NULL, NULL, NULL, NULL, NULL, 1, 'installation 7000000002', NULL, NULL, NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'scopegate', '252d4238-e142-4d01-ab29-53dbbf76412f', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('686ee67aa9f1fdfa:65950e42-d79c-46ed-b3bf-7c46548e73b8', 'ENQUEUED', 'job', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798894135835, 1798894135835, 'queue-v1', NULL, NULL, NULL, 0, 'jobs', NULL, NULL, NULL, NULL, NULL, 1, 'repository 7000000001', NULL, NULL, NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'scopegate', '32c05b92-441e-4280-af68-32d901f79e62', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('9038a217574a0741:90f30b6f-a763-4719-a987-d26ad5c5607a', 'ENQUEUED', 'job', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798894135857, 1798894135857, 'queue-v1', NULL, NULL, NULL, 0, 'jobs', NULL, NULL, NULL, NULL, NULL, 1, 'installation 7000000002', NULL, NULL, NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'scopegate', '48c1358b-4e4b-49f7-968c-0f4f9f38b470', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('7689fabe338c763c:f78b1e7e46b94befb2bd0fdc726892f8', 'ENQUEUED', 'job', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798894136111, 1798894136111, 'queue-v1', NULL, NULL, NULL, 0, 'jobs', NULL, NULL, NULL, NULL, NULL, 2, 'installation 0', NULL, NULL, NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'scopegate', 'b621261e-12db-4a38-a067-846d38c70d36', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('17ec650b451a407d:34b40c28456446d0ba884189e8308b99', 'ENQUEUED', 'job', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798894136134, 1798894136134, 'queue-v1', NULL, NULL, NULL, 0, 'jobs', NULL, NULL, NULL, NULL, NULL, 1, 'repository 7000000001', NULL, NULL, NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'scopegate', '64458d16-6e49-472c-958e-be519a6a4110', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.alembic_version VALUES ('0002');
INSERT INTO public.courses VALUES (7000000001, 2, 'open', 'a077a261eec594c8b212af8b', '80a9806aec3c56cddd8b92cd', 1798894132.6328986, false, '{"title": "A change", "author": "claude[bot]", "url": "http://127.0.0.1:46853/acme/shop/pull/2", "mark": "review", "headline": "Not trusted yet: 1 finding to approve", "rules": ["out-of-scope"], "collides": []}', '{"week": 1798416000, "latest": {"head": "c5da8126420c082c55a6cf0012daa292315071b9", "who": "agent:claude", "verified": false, "task": "source", "unaided": false, "approved": false, "flags": [{"rule": "out-of-scope", "level": "review", "digest": "cef7130661f055ac", "area": "cart/**"}], "areas": ["cart/**"], "hubs": []}, "pushes": [["c5da8126420c082c55a6cf0012daa292315071b9", false]], "raised": [{"flag": {"rule": "out-of-scope", "level": "review", "digest": "cef7130661f055ac", "area": "cart/**"}, "head": "c5da8126420c082c55a6cf0012daa292315071b9", "passed": false}], "hubs": [], "approved": false, "merged": null}');
INSERT INTO public.courses VALUES (7000000001, 1, 'open', '4810afa9b23c6dc34f2de421', '7c9efc08e51e6e9e5d91a325', 1798894132.2840197, false, '{"title": "Rank accented queries", "author": "claude[bot]", "url": "http://127.0.0.1:46853/acme/shop/pull/1", "mark": "review", "headline": "Not trusted yet: 1 finding to approve", "rules": ["out-of-scope"], "collides": []}', '{"week": 1798416000, "latest": {"head": "13e5e5e08f7d0fe0dcb026902f82fbc15b8d8a78", "who": "agent:claude", "verified": false, "task": "source", "unaided": false, "approved": true, "flags": [{"rule": "out-of-scope", "level": "review", "digest": "a3f32851c772d77a", "area": ""}, {"rule": "stray-file", "level": "warn", "digest": "2cf4d5367063f1f2", "area": "cart/**"}], "areas": ["cart/**", "docs/**", "search/**"], "hubs": []}, "pushes": [["13e5e5e08f7d0fe0dcb026902f82fbc15b8d8a78", false]], "raised": [{"flag": {"rule": "out-of-scope", "level": "review", "digest": "a3f32851c772d77a", "area": ""}, "head": "13e5e5e08f7d0fe0dcb026902f82fbc15b8d8a78", "passed": false}, {"flag": {"rule": "stray-file", "level": "warn", "digest": "2cf4d5367063f1f2", "area": "cart/**"}, "head": "13e5e5e08f7d0fe0dcb026902f82fbc15b8d8a78", "passed": false}], "hubs": [], "approved": true, "merged": null}');
INSERT INTO public.decisions VALUES (1, 7000000001, 1, 'comment:5000000112', 'lead', 'main', '{"at": "2027-01-02T12:48:53Z", "approvals": [{"code": "2e7a9f59ed644673", "by": "lead", "override": false, "reason": "", "url": "http://127.0.0.1:46853/acme/shop/pull/1#issuecomment-5000000112", "rule": "out-of-scope", "figures": []}], "allowances": [], "withdrawn": [], "refusals": []}');
INSERT INTO public.dossiers VALUES ('05364348af7082fe266e8f41', 1798894132.2840197, '\x789ce558db8edb3610fd15427928907a2dc9f7351014790cd0a6459b020516414289238b58895449ca8e13e4df3b434ab6e5b5d30dd2a0299acd837899e199db19d21fa22d182bb58ad62c1db148686b25181c7d886a6eeef12332b095b08b70b5042e2aa980665f6ac79c69ad03c1f6e0d66cc20aa984541bcb9c66bc698cde02492978e7dee0be86c47e5742b35dc951b804e6b8bd674283650ad5290031625c0946d39c35084dab136d5ec6807563d20bc668421ad1a069abcaa376781a4d3e4969ba35341b95ce35eb384e27cb71827fe97ab658cda731cf6b886da99b98c4632f8140bc7dd1471c200efafe952bc493e7a0c8da3f5b30122c6de6ad2b0386bce2ad80bb4cbbd7b49071ebb5cc523ecd8bf93c9fcec4522c204b967348f245b24a5669ca972215092f6693debb24934e618e7fc9aa588aa48044e4593259dc2693623529b23c9d672bb1e2cb95375b5732df0f0c1f6fa42bdb2cb6b96e60c31d8cf775f539bec82a9dc58f051e5f3d6ee8c8aad23b20f3ee220bdce465fcf469f41a570a6d32290428bf96c90a136cd32f96d23a6dc8bebb0f116cd1ff03537f914a61400aa36b9f1a1445cc0f0c9075ff40f4b3fd85c86e34af3e991338e13fcf4cfd48f6e45a595cf78b3476606a1bac53bcf6275bf91e426465d8b8c041ad2d193c4bf07b577a581366756b72605490967174a120d4279a1a43197545573a3fea9ab2425702ab8de525579b7345185e3b50935c56a3b0b2a5806acf64dd68437e2964059795a21fac74720b57352703cd87fd8ca3595774520e0ef4a5d3a3c2c9c07bba60530fcf32dd3a1a06691f273f8ffb48baa9780e5d901aee4a9f13dcb8d869c7ab71b3a703ade3aea54d7898908504eff71094c0ac066a64b07ef45e0716c5a32dba8c363fa45bd3565d1ee1b61b5ddc1cecb3cef0fd0da18c425a09af6d024b7e5bcc6f412c66b3c5721abcd383163ab73125b81dd762083a00bd8a38f942c4a718a77c3a5be2bf0952dc729e15438c5dc1182cae2ff4ac54e7301b6eed00e429ac10779fe9dd8a85dc6163ec224f429df9834838e9c2c2cfc12f9e870eab0f3d54f10c3c7f50b3b35d63e39e3031adad6fc4d1abb22f1a64339e9798a3083eb44c014848064bcb1f3262d25996b5620398c3c6ef084de93bcb2aae601c34d720f687f62bfd56721a7d3aed75e89d1af0e798bd288e3d3aa0956ee45b337236b6e903787f86af06aa32722a76bfce6f5753b3afac01a10fea6afd591ddc77adc7b6ce7870d0931f1f727f0dd6f2cde1a623157b7b20f3b7a3cb2de7ccd7d191f071a8702375872d2689f266df1dedfeb266758e63cd7cbbb5a790437ec3bb1c4ce3c2e1566e7cb6dd902ee4ffae801426ea016e0ff0d5f33fd833968662ed05bf3f0a76db836cfa407082c77bd1ab2c70311d068cf535d36170d00f0844aa67e9ff3c2d1e13dd97e4328a6d886e4f9227ede994225f6ae62410e1789ac2bbf50945eeb8510382dce10da2c45740a5f5fd437af4170b5b2213d2db81e166e4a71d5e457bdd239c368c6e06dd7ce8f58e9e1e4223bb294f94c484dda59351728e70874446ad747e6fcf22f7d3a7197344ba2cdf535678e224bbf1adb32719344ae3d3684095e965aacc26d3c50a2b6306b05c41bef80f51e50bc74a8e8d473a321dfd448fbd4150d0458789938870657760d051ff66b120c035bb7caff7e9dd9f34bca47c4ddf0f4f3a73be4f54fcbf3b3a905af437c0f44336408a70f6a696d662913d20045a3cdce64ff8c05b39b8307513471ef82d3c803a61ffc3810a1a9990e22c939e0b41c9d73602dfa8482bce57ac2cb0324bbe95a8aa57f4981a5dc12dac669c67597e2b26d9a0463b0f9d94c5e1ad1632be3b67f437883f23f7bf093228a4413bfa68f8df89bec5b2b904f3ac6228835f875860361e5f04ed6603f483d79b70c1f704f8f12f34a6e10b');
INSERT INTO public.dossiers VALUES ('a077a261eec594c8b212af8b', 1798894132.6328986, '\x789ccd564b6fe33610fe2b84f65060eb588ff80df4b0871e0a2cb645bb3d05c18622471211895449ca5e6f90ffde194ab665276913b4050a5f4472f8cdeb9b8f7e88b6609d323adab074c222699c536071f51035dcdee3476461ab6017e169055cd64a03ed7e329e79db390f92edc1e37556282d952e99378cb7ad355ba04b1abefa2f68d6d2ad3bc1ad8f6bee61daeeef36ec772d0d539e19cb1ab4a74f4f1b8e999d666d57d7ccc21f1d383f653f15cc57c03c77f74c034887761346ab02af733d38e5f594dc82b586f28868414021278fc1d0e6bb8cb63b4bbb51e57dbb89e3345b4e13fca59bd96235bf8eb9682076956963ba1e871bdaf8907df4880b744ddfbf727dcfb810a0a91618ac55e0c89877beea631035ef24dce4c6dfd241ce5d4099a5fc5a14f3b9b89ec9a55c409e2ce7908845b24a5669ca973295092f66d9a1f6016a2ef92acd16b32c11c92a13f3395f882249d24c729eadb3eb749e2cd37c1dd236b512fbb3c4a7a5f25597c74e98164aeac3bea9df528bbc3679fcdac0e317dd9d17b2aecd0e28bd9bc801b7a28adfbf8f6ef1043b9b2b294187b35cd548bff2705829e78da5fc6e1e22d862fdcf52fd45698d0d29ac690271c66cfa17ba9fef9fe96c6978fd979cc08df07991ea23e5238c76781e0e69edc136aecf4ef3267876ea1bf49d55bde10c178d7194f02cc1ef5d15c24a99339d15c0685c19c70a4a0a7a04d45a22d4182a3941a5f33154616a0996898aebf212079beb5e83a20ddb2909f59ea9a63596aa52a81a9e07c52a38e5d5165e444ece908ff68c63562f601203cff0b2116076563b530435c3f04ce769d55f0e4da26d37a8655b730143875aeeab408891c0913be7b9efc826eabb30397cf4101648f7e490de37d38b2bba75582d327eaac2b6ab0702a1d99529aefae87a06c9707f99ad66a8023ccbc44af2f5107ae8d5c02d07c2a3ec0fc113e4e0f704480c54be3ff8b90f28ccd1f1f4696835cf21f0bfd7e7832087a881bbf0cc449fab43db711ab9a8c0b1963b1fb025e0405924477032092f41dec912c2134116bda87ee758cd354c7be40664e8dc7ff79a78e3c36053cb04aaf750b717eb7d20c799208da9b149df2cbaaf55fe78ece7ddc7f4897235e01c2f8fafb8d2ecee28457793e705f3a2d2d149ae70a9d190b46d8b14d121e99b53d6ff4c6a2fe3d8b0f058b871c83dbbe1ab00dbfadeb95365e0daf78485f2750a522353fb3e1e02fcf8e1f38fec0796220cfe48330ee3e0d1a1bb6a14fe27d2e5d93c7c322c1c1eb566340e21f4b36118364e23f05b2fcec365649b64ba476452c98b5a7f909218ddb5125bca7830c3c928580e15df2a843a00bd86aa2b58c36ac6799e8bb5ccf2c598aa438946fc38be2363b19efc4dc06f20c7ff602486c7f182424485db3e2b6ceb4936bbb204facffba557c130528f7f022fb07236');
INSERT INTO public.dossiers VALUES ('4810afa9b23c6dc34f2de421', 1798894134.0731192, '\x789cd5586d6fdb3610fe2b84fa6140e7d892df63a018fab1c0d60d5b070c288a9a124f161189d4482aae1bf4bfef8e946ccb71d2646dba2ece07892fc7e7ee9ee78ef64d740dc64aada2154b062c12da5a0906df6ea28a9b2b7c880c5c4bd846385b0017a55440a3afb563ce34d681603b70b89de55209a936cc69c6ebdae86ba04d0a3eb8f7b8aca65d6ba1333b52da811d5662bd627f2aa199744c1b56e1067a74346099de2a563765c90cfcdd807543f62a67ae00e6b8bd620a40585c3760f496e376aeda537939a473c1184d8e44f44286bc530ed1d0e0b384861b43a351e15cbd1a8d92f16218e327594de7cbd964c4b30a46b6d0f588b68ffc0e82ee8d7ec2173c9a9e7fe7ea8af12c0345c140b04682a5c5bc7145c09095bc11f036d5ee1d4da4dc7a2bd3844fb27c36cb2653b1107348e3c50ce26c1e2fe36592f0854844ccf3e9b80b3eed492630c34fbccc1722ce2116591a8fe797f1385f8ef3344b66e9522cf962e9ddd6a5cc763dc7871be98a261dd94cd7b0e10e86bbaa7c4c2cd252a7a387021fdd795c3f9065a9b740eebd8d2c709315a3e7cfa3773883994da510a0fc5c2a4be4dfa69b2ca475da907f6f6f22b8c6f8f75cfd4d2a8509c98dae3c718ed9f415b29feece6476a379792f2770c03f9eb8fa89fcc9b4b2386f83439d1b2525fed1709f496b1bc87455a1c58b59ecff92647cec46ab52c1d619376ee4b443edd4bb75e4d13830550b45f1ca6fb0f223045ec900738e2f95b684731ae3f3b6f0411933ab1b9301a36a6119c7040a8ad991a5dab46e9db395cc0eb626a8ee5260956259c1d5e6d41092cbf6ccc4e7cd28cdb65240b963b2aab5a1ace4b284f346310b563a790d775a8e7b96f7eb1947b7eeb0490ae8d94b260783e35ef474ce261e1e96c1c6d16bd8edf3e2c7711dedae4b9e419ba49abbc233f2389774a075dc35b4080f133297e0e31e9212cabe012abedddb471d4a3c1e6d3164b4b8eb055b6e14bd9ba6ec38ec0cdf5d10261ac72d173abf086803a585b7958e27f3e5620c5380c512b279884d07b9d715fa9003cc3bf1c6f7e33df4ae03e23b314ef864bac0bf3196d7c52ccdfb185bb11a14f617c655aa539835b7b607f21856c8bae7793b632173d8b3dbbcd3a6d6fd835fa45fe9c2c4af212ebe06ee676f47a8e429f80a137a6bd74c3d2ee0d6df11a237452719aca43c2b90a108de79db02b0181a14963f64e0bb78da880df8f64e2b4243fcc1b2922b1806cb1508cffaa7bb09782db439c8b0f3b671bb33ed9dae7acda447d1d5a36e0fbe633eb46d8f7a07fd8440a47a913cfbf976ffa9c05abed95fc6a462eb7d43590fceb7bd93984787a683af0a175287ba46b228effe5117fab286798a63c57ccbb7c79003cfe14306a676e1702b379e753ffada528a0348859c0d19ed00bea690a10dfc906c3b55f4ebd35e13af35731288619e9778913b53e5f68ad862c3281867a5d657b7f5e0fb882d90fa96519bd10609b9c57b4f677b80c386512368c743697705774c68a4b3f2ca20eab7371c46e41ce00a89122a7576654f32f7cbfd1219902dcb77c40aaf14f29b617fa13de894561bfb106ddc2adb67b5d1eb384fa98dde419fd1c42bc70a8e95463a721de324f449523044fb81a38c7065b7603050ffa55810e08a9dbf447a7a7727f5bbd253c6be7fd249f03d51f17f7b0820d5e47b247d719074b2d7731bd4ceb9372fff622f58123c7e4c2d081bc7b7ab019608672f2abc1ba3c86e15049adc5fde8eea81f7b2d721db81431df823dc77dbcd180241a5802c3221c509935e0a41e46b6a815f88b0ac38af5899a3320b7e2dd15467e8211a5dc2252ca79ca7697629c6694fa36d848e64b1bf9a07c6b7e70c3e83f811dcff2e8a412e0dfad165c3ff66f13dcae61ccc13c59c32f8dfddf2ba6f7a3d161f0f7e8b1bde03b83c8605bfcc679720e6d3e97c31f91ff59baf73073b38f9b2fb729eeed89a7e03580f9fe65700efc87778e9fb761de25d48086ae5f015abd96c807edc7c1fb4e4e3f4e91f125a7ad0');
INSERT INTO public.ledger VALUES (1, '05364348af7082fe266e8f41', 7000000001, 1, 'blocked', 1798894132.2840197, '{"version": 1, "id": "05364348af7082fe266e8f41", "kind": "verdict", "at": "2027-01-02T12:48:52Z", "repository": "acme/shop", "repository_id": 7000000001, "pull": 1, "head": "13e5e5e08f7d0fe0dcb026902f82fbc15b8d8a78", "merge_group": false, "verdict": "blocked", "error": null, "receipt": {"payloadType": "application/vnd.in-toto+json", "payload": "eyJfdHlwZSI6Imh0dHBzOi8vaW4tdG90by5pby9TdGF0ZW1lbnQvdjEiLCJzdWJqZWN0IjpbeyJuYW1lIjoiaHR0cDovLzEyNy4wLjAuMTo0Njg1My9hY21lL3Nob3AvcHVsbC8xIiwiZGlnZXN0Ijp7ImdpdENvbW1pdCI6IjEzZTVlNWUwOGY3ZDBmZTBkY2IwMjY5MDJmODJmYmMxNWI4ZDhhNzgifX1dLCJwcmVkaWNhdGVUeXBlIjoidXJuOnNjb3BlZ2F0ZTp2ZXJkaWN0OnYxIiwicHJlZGljYXRlIjp7InNjb3BlZ2F0ZSI6IjAuMS4wIiwidmVyZGljdCI6ImJsb2NrZWQiLCJjb25jbHVzaW9uIjoiYWN0aW9uX3JlcXVpcmVkIiwiZXJyb3IiOm51bGwsImNvbW1pdHMiOnsiYmFzZSI6IjQxYTNjZjU1YzM0ZDdkNmViMDc1ZTBjNjA4MDgxMWE3ZDFkMGFmNDIiLCJoZWFkIjoiMTNlNWU1ZTA4ZjdkMGZlMGRjYjAyNjkwMmY4MmZiYzE1YjhkOGE3OCIsImV4YWN0IjpmYWxzZX0sInBvbGljeSI6eyJwYXRoIjoiLmdpdGh1Yi9zY29wZWdhdGUueW1sIiwiY29tbWl0IjoiNDFhM2NmNTVjMzRkN2Q2ZWIwNzVlMGM2MDgwODExYTdkMWQwYWY0MiIsInJlcG9zaXRvcnlfdXJsIjpudWxsLCJzaGEyNTYiOiIxZjkzZTliMDA3ZWJkN2Y1MDlkM2I2NjhmMjI3NTNjZTJkZTdkZDhjYmIzNjM1ZjFjMzNjZTRkZjc3OGE5OTU5IiwiY29udGVudCI6bnVsbH0sInNjb3BlIjpbeyJzb3VyY2UiOiJ0aGUgcHVsbCByZXF1ZXN0IiwicGlubmVkIjpmYWxzZSwiYnlfcGVyc29uIjpmYWxzZSwicGF0aHMiOlsic2VhcmNoLyoqIl19LHsic291cmNlIjoidGhlIHNjb3BlIHBpbm5lZCBmcm9tIHRoZSBwdWxsIHJlcXVlc3QiLCJwaW5uZWQiOnRydWUsImJ5X3BlcnNvbiI6ZmFsc2UsInBhdGhzIjpbInNlYXJjaC8qKiJdfV0sInNjb3JlIjoyNSwiZmluZGluZ3MiOlt7InJ1bGUiOiJvdXQtb2Ytc2NvcGUiLCJsZXZlbCI6InJldmlldyIsInBhdGgiOiJjYXJ0L3RvdGFsLnB5IiwiY29kZSI6IjJlN2E5ZjU5ZWQ2NDQ2NzMiLCJhcHByb3ZlZF9ieSI6bnVsbH0seyJydWxlIjoib3V0LW9mLXNjb3BlIiwibGV2ZWwiOiJyZXZpZXciLCJwYXRoIjoiZG9jcy9ub3Rlcy5tZCIsImNvZGUiOiIzYTM0Nzc3NzJlNWU3NWJmIiwiYXBwcm92ZWRfYnkiOm51bGx9LHsicnVsZSI6InN0cmF5LWZpbGUiLCJsZXZlbCI6Indhcm4iLCJwYXRoIjoiY2FydC90b3RhbC5weSIsImNvZGUiOiJiMjM2ODcyZTRlZTc4ZWM2IiwiYXBwcm92ZWRfYnkiOm51bGx9LHsicnVsZSI6InRlc3RzLW1pc3NpbmciLCJsZXZlbCI6Im5vdGUiLCJwYXRoIjpudWxsLCJjb2RlIjoiOGU5ZTg0YWFiYmM5ZDJiNiIsImFwcHJvdmVkX2J5IjpudWxsfV0sImFwcHJvdmFscyI6W10sImNvbnRleHQiOnsicmVwb3NpdG9yeV91cmwiOiJodHRwOi8vMTI3LjAuMC4xOjQ2ODUzL2FjbWUvc2hvcCIsIm51bWJlciI6MSwidGl0bGUiOiJSYW5rIGFjY2VudGVkIHF1ZXJpZXMiLCJib2R5IjoiYGBgc2NvcGVcbmdvYWw6IFJhbmsgYWNjZW50ZWQgcXVlcmllc1xuc2VhcmNoLyoqXG5gYGBcbiIsImF1dGhvciI6eyJsb2dpbiI6ImNsYXVkZVtib3RdIiwiaWQiOjUwMDAwMDAwODYsImJvdCI6dHJ1ZSwidGVhbXMiOltdfSwiYnJhbmNoIjoicmFuayIsImJhc2VfYnJhbmNoIjoibWFpbiIsImZyb21fZm9yayI6ZmFsc2UsImlzc3VlcyI6W10sInBpbnMiOlt7InRleHQiOiJ+fn5zY29wZVxuZ29hbDogUmFuayBhY2NlbnRlZCBxdWVyaWVzXG5zZWFyY2gvKipcbn5+fiIsInNvdXJjZSI6InRoZSBwdWxsIHJlcXVlc3QiLCJ1cmwiOiJodHRwOi8vMTI3LjAuMC4xOjQ2ODUzL2FjbWUvc2hvcC9wdWxsLzEiLCJhdXRob3IiOiJjbGF1ZGVbYm90XSIsImJ5X3BlcnNvbiI6ZmFsc2UsImVyYXNlZCI6ZmFsc2V9XSwiYWxsb3dhbmNlcyI6W10sImFwcHJvdmFscyI6W10sIm90aGVycyI6W119LCJpZCI6IjA1MzY0MzQ4YWY3MDgyZmUyNjZlOGY0MSIsImlzc3VlZF9hdCI6IjIwMjctMDEtMDJUMTI6NDg6NTJaIiwicmVwb3NpdG9yeV9pZCI6NzAwMDAwMDAwMSwibWVyZ2VfZ3JvdXAiOmZhbHNlfX0=", "signatures": [{"keyid": "189e52e424e246334b0076ff104abd67667283cfeea4402c165d853d8e6436ea", "sig": "YSpkeW/0Ff8m19no7+2ZZdpOvSUIoTBGUSgnO/PGC0JYa64xjnvhgLVF0BMpnxQDq4gkyIs/9pklm1JGqi53Cg=="}]}}');
INSERT INTO public.ledger VALUES (2, 'a077a261eec594c8b212af8b', 7000000001, 2, 'blocked', 1798894132.6328986, '{"version": 1, "id": "a077a261eec594c8b212af8b", "kind": "verdict", "at": "2027-01-02T12:48:52Z", "repository": "acme/shop", "repository_id": 7000000001, "pull": 2, "head": "c5da8126420c082c55a6cf0012daa292315071b9", "merge_group": false, "verdict": "blocked", "error": null, "receipt": {"payloadType": "application/vnd.in-toto+json", "payload": "eyJfdHlwZSI6Imh0dHBzOi8vaW4tdG90by5pby9TdGF0ZW1lbnQvdjEiLCJzdWJqZWN0IjpbeyJuYW1lIjoiaHR0cDovLzEyNy4wLjAuMTo0Njg1My9hY21lL3Nob3AvcHVsbC8yIiwiZGlnZXN0Ijp7ImdpdENvbW1pdCI6ImM1ZGE4MTI2NDIwYzA4MmM1NWE2Y2YwMDEyZGFhMjkyMzE1MDcxYjkifX1dLCJwcmVkaWNhdGVUeXBlIjoidXJuOnNjb3BlZ2F0ZTp2ZXJkaWN0OnYxIiwicHJlZGljYXRlIjp7InNjb3BlZ2F0ZSI6IjAuMS4wIiwidmVyZGljdCI6ImJsb2NrZWQiLCJjb25jbHVzaW9uIjoiYWN0aW9uX3JlcXVpcmVkIiwiZXJyb3IiOm51bGwsImNvbW1pdHMiOnsiYmFzZSI6IjQxYTNjZjU1YzM0ZDdkNmViMDc1ZTBjNjA4MDgxMWE3ZDFkMGFmNDIiLCJoZWFkIjoiYzVkYTgxMjY0MjBjMDgyYzU1YTZjZjAwMTJkYWEyOTIzMTUwNzFiOSIsImV4YWN0IjpmYWxzZX0sInBvbGljeSI6eyJwYXRoIjoiLmdpdGh1Yi9zY29wZWdhdGUueW1sIiwiY29tbWl0IjoiNDFhM2NmNTVjMzRkN2Q2ZWIwNzVlMGM2MDgwODExYTdkMWQwYWY0MiIsInJlcG9zaXRvcnlfdXJsIjpudWxsLCJzaGEyNTYiOiIxZjkzZTliMDA3ZWJkN2Y1MDlkM2I2NjhmMjI3NTNjZTJkZTdkZDhjYmIzNjM1ZjFjMzNjZTRkZjc3OGE5OTU5IiwiY29udGVudCI6bnVsbH0sInNjb3BlIjpbeyJzb3VyY2UiOiJ0aGUgcHVsbCByZXF1ZXN0IiwicGlubmVkIjpmYWxzZSwiYnlfcGVyc29uIjpmYWxzZSwicGF0aHMiOlsic2VhcmNoLyoqIl19LHsic291cmNlIjoidGhlIHNjb3BlIHBpbm5lZCBmcm9tIHRoZSBwdWxsIHJlcXVlc3QiLCJwaW5uZWQiOnRydWUsImJ5X3BlcnNvbiI6ZmFsc2UsInBhdGhzIjpbInNlYXJjaC8qKiJdfV0sInNjb3JlIjoyNCwiZmluZGluZ3MiOlt7InJ1bGUiOiJvdXQtb2Ytc2NvcGUiLCJsZXZlbCI6InJldmlldyIsInBhdGgiOiJjYXJ0L2xhdGUucHkiLCJjb2RlIjoiNzI4NDA3MWEyMmM4ZGE5ZSIsImFwcHJvdmVkX2J5IjpudWxsfSx7InJ1bGUiOiJ0ZXN0cy1taXNzaW5nIiwibGV2ZWwiOiJub3RlIiwicGF0aCI6bnVsbCwiY29kZSI6IjhlOWU4NGFhYmJjOWQyYjYiLCJhcHByb3ZlZF9ieSI6bnVsbH1dLCJhcHByb3ZhbHMiOltdLCJjb250ZXh0Ijp7InJlcG9zaXRvcnlfdXJsIjoiaHR0cDovLzEyNy4wLjAuMTo0Njg1My9hY21lL3Nob3AiLCJudW1iZXIiOjIsInRpdGxlIjoiQSBjaGFuZ2UiLCJib2R5IjoiYGBgc2NvcGVcbmdvYWw6IFJhbmsgYWNjZW50ZWQgcXVlcmllc1xuc2VhcmNoLyoqXG5gYGBcbiIsImF1dGhvciI6eyJsb2dpbiI6ImNsYXVkZVtib3RdIiwiaWQiOjUwMDAwMDAwODYsImJvdCI6dHJ1ZSwidGVhbXMiOltdfSwiYnJhbmNoIjoibGF0ZSIsImJhc2VfYnJhbmNoIjoibWFpbiIsImZyb21fZm9yayI6ZmFsc2UsImlzc3VlcyI6W10sInBpbnMiOlt7InRleHQiOiJ+fn5zY29wZVxuZ29hbDogUmFuayBhY2NlbnRlZCBxdWVyaWVzXG5zZWFyY2gvKipcbn5+fiIsInNvdXJjZSI6InRoZSBwdWxsIHJlcXVlc3QiLCJ1cmwiOiJodHRwOi8vMTI3LjAuMC4xOjQ2ODUzL2FjbWUvc2hvcC9wdWxsLzIiLCJhdXRob3IiOiJjbGF1ZGVbYm90XSIsImJ5X3BlcnNvbiI6ZmFsc2UsImVyYXNlZCI6ZmFsc2V9XSwiYWxsb3dhbmNlcyI6W10sImFwcHJvdmFscyI6W10sIm90aGVycyI6W119LCJpZCI6ImEwNzdhMjYxZWVjNTk0YzhiMjEyYWY4YiIsImlzc3VlZF9hdCI6IjIwMjctMDEtMDJUMTI6NDg6NTJaIiwicmVwb3NpdG9yeV9pZCI6NzAwMDAwMDAwMSwibWVyZ2VfZ3JvdXAiOmZhbHNlfX0=", "signatures": [{"keyid": "189e52e424e246334b0076ff104abd67667283cfeea4402c165d853d8e6436ea", "sig": "quTR/b8krCUHqTfzIYe8ikMjrkUn6H8vCb5F8kvsM0EytQOfCd9fFjv/cXNeYGOrHfgTDqLiKrdHAToN6RLICw=="}]}}');
INSERT INTO public.ledger VALUES (3, '79d257b4dbaac23302dec502', 7000000001, 1, NULL, 1798894134.0731192, '{"version": 1, "id": "79d257b4dbaac23302dec502", "kind": "approval", "at": "2027-01-02T12:48:54Z", "repository": "acme/shop", "repository_id": 7000000001, "pull": 1, "by": "lead", "code": "2e7a9f59ed644673", "reason": "", "url": "http://127.0.0.1:46853/acme/shop/pull/1#issuecomment-5000000112", "rule": "out-of-scope", "path": "cart/total.py"}');
INSERT INTO public.ledger VALUES (4, '4810afa9b23c6dc34f2de421', 7000000001, 1, 'blocked', 1798894134.0731192, '{"version": 1, "id": "4810afa9b23c6dc34f2de421", "kind": "verdict", "at": "2027-01-02T12:48:54Z", "repository": "acme/shop", "repository_id": 7000000001, "pull": 1, "head": "13e5e5e08f7d0fe0dcb026902f82fbc15b8d8a78", "merge_group": false, "verdict": "blocked", "error": null, "receipt": {"payloadType": "application/vnd.in-toto+json", "payload": "eyJfdHlwZSI6Imh0dHBzOi8vaW4tdG90by5pby9TdGF0ZW1lbnQvdjEiLCJzdWJqZWN0IjpbeyJuYW1lIjoiaHR0cDovLzEyNy4wLjAuMTo0Njg1My9hY21lL3Nob3AvcHVsbC8xIiwiZGlnZXN0Ijp7ImdpdENvbW1pdCI6IjEzZTVlNWUwOGY3ZDBmZTBkY2IwMjY5MDJmODJmYmMxNWI4ZDhhNzgifX1dLCJwcmVkaWNhdGVUeXBlIjoidXJuOnNjb3BlZ2F0ZTp2ZXJkaWN0OnYxIiwicHJlZGljYXRlIjp7InNjb3BlZ2F0ZSI6IjAuMS4wIiwidmVyZGljdCI6ImJsb2NrZWQiLCJjb25jbHVzaW9uIjoiYWN0aW9uX3JlcXVpcmVkIiwiZXJyb3IiOm51bGwsImNvbW1pdHMiOnsiYmFzZSI6IjQxYTNjZjU1YzM0ZDdkNmViMDc1ZTBjNjA4MDgxMWE3ZDFkMGFmNDIiLCJoZWFkIjoiMTNlNWU1ZTA4ZjdkMGZlMGRjYjAyNjkwMmY4MmZiYzE1YjhkOGE3OCIsImV4YWN0IjpmYWxzZX0sInBvbGljeSI6eyJwYXRoIjoiLmdpdGh1Yi9zY29wZWdhdGUueW1sIiwiY29tbWl0IjoiNDFhM2NmNTVjMzRkN2Q2ZWIwNzVlMGM2MDgwODExYTdkMWQwYWY0MiIsInJlcG9zaXRvcnlfdXJsIjpudWxsLCJzaGEyNTYiOiIxZjkzZTliMDA3ZWJkN2Y1MDlkM2I2NjhmMjI3NTNjZTJkZTdkZDhjYmIzNjM1ZjFjMzNjZTRkZjc3OGE5OTU5IiwiY29udGVudCI6bnVsbH0sInNjb3BlIjpbeyJzb3VyY2UiOiJ0aGUgcHVsbCByZXF1ZXN0IiwicGlubmVkIjpmYWxzZSwiYnlfcGVyc29uIjpmYWxzZSwicGF0aHMiOlsic2VhcmNoLyoqIl19LHsic291cmNlIjoidGhlIHNjb3BlIHBpbm5lZCBmcm9tIHRoZSBwdWxsIHJlcXVlc3QiLCJwaW5uZWQiOnRydWUsImJ5X3BlcnNvbiI6ZmFsc2UsInBhdGhzIjpbInNlYXJjaC8qKiJdfV0sInNjb3JlIjoyNSwiZmluZGluZ3MiOlt7InJ1bGUiOiJvdXQtb2Ytc2NvcGUiLCJsZXZlbCI6InJldmlldyIsInBhdGgiOiJkb2NzL25vdGVzLm1kIiwiY29kZSI6IjNhMzQ3Nzc3MmU1ZTc1YmYiLCJhcHByb3ZlZF9ieSI6bnVsbH0seyJydWxlIjoic3RyYXktZmlsZSIsImxldmVsIjoid2FybiIsInBhdGgiOiJjYXJ0L3RvdGFsLnB5IiwiY29kZSI6ImIyMzY4NzJlNGVlNzhlYzYiLCJhcHByb3ZlZF9ieSI6bnVsbH0seyJydWxlIjoidGVzdHMtbWlzc2luZyIsImxldmVsIjoibm90ZSIsInBhdGgiOm51bGwsImNvZGUiOiI4ZTllODRhYWJiYzlkMmI2IiwiYXBwcm92ZWRfYnkiOm51bGx9LHsicnVsZSI6Im91dC1vZi1zY29wZSIsImxldmVsIjoicmV2aWV3IiwicGF0aCI6ImNhcnQvdG90YWwucHkiLCJjb2RlIjoiMmU3YTlmNTllZDY0NDY3MyIsImFwcHJvdmVkX2J5IjoibGVhZCJ9XSwiYXBwcm92YWxzIjpbeyJjb2RlIjoiMmU3YTlmNTllZDY0NDY3MyIsImJ5IjoibGVhZCIsIm92ZXJyaWRlIjpmYWxzZSwicmVhc29uIjoiIiwidXJsIjoiaHR0cDovLzEyNy4wLjAuMTo0Njg1My9hY21lL3Nob3AvcHVsbC8xI2lzc3VlY29tbWVudC01MDAwMDAwMTEyIiwicnVsZSI6Im91dC1vZi1zY29wZSIsImZpZ3VyZXMiOltdfV0sImNvbnRleHQiOnsicmVwb3NpdG9yeV91cmwiOiJodHRwOi8vMTI3LjAuMC4xOjQ2ODUzL2FjbWUvc2hvcCIsIm51bWJlciI6MSwidGl0bGUiOiJSYW5rIGFjY2VudGVkIHF1ZXJpZXMiLCJib2R5IjoiYGBgc2NvcGVcbmdvYWw6IFJhbmsgYWNjZW50ZWQgcXVlcmllc1xuc2VhcmNoLyoqXG5gYGBcbiIsImF1dGhvciI6eyJsb2dpbiI6ImNsYXVkZVtib3RdIiwiaWQiOjUwMDAwMDAwODYsImJvdCI6dHJ1ZSwidGVhbXMiOltdfSwiYnJhbmNoIjoicmFuayIsImJhc2VfYnJhbmNoIjoibWFpbiIsImZyb21fZm9yayI6ZmFsc2UsImlzc3VlcyI6W10sInBpbnMiOlt7InRleHQiOiJ+fn5zY29wZVxuZ29hbDogUmFuayBhY2NlbnRlZCBxdWVyaWVzXG5zZWFyY2gvKipcbn5+fiIsInNvdXJjZSI6InRoZSBwdWxsIHJlcXVlc3QiLCJ1cmwiOiJodHRwOi8vMTI3LjAuMC4xOjQ2ODUzL2FjbWUvc2hvcC9wdWxsLzEiLCJhdXRob3IiOiJjbGF1ZGVbYm90XSIsImJ5X3BlcnNvbiI6ZmFsc2UsImVyYXNlZCI6ZmFsc2V9XSwiYWxsb3dhbmNlcyI6W10sImFwcHJvdmFscyI6W10sIm90aGVycyI6W119LCJpZCI6IjQ4MTBhZmE5YjIzYzZkYzM0ZjJkZTQyMSIsImlzc3VlZF9hdCI6IjIwMjctMDEtMDJUMTI6NDg6NTRaIiwicmVwb3NpdG9yeV9pZCI6NzAwMDAwMDAwMSwibWVyZ2VfZ3JvdXAiOmZhbHNlfX0=", "signatures": [{"keyid": "189e52e424e246334b0076ff104abd67667283cfeea4402c165d853d8e6436ea", "sig": "MJGW6RY2+FfRAc8kEosMjpBnnVxICNxxg+9tIz8QDYQbcavVvsrT7k5+jXKi+XFFO74jharuPSayGVmcDkDzDw=="}]}}');
INSERT INTO public.policies VALUES (7000000001, '\x666f7262696464656e3a205b2762696c6c696e672f2a2a275d0a');
INSERT INTO public.public_keys VALUES ('189e52e424e246334b0076ff104abd67667283cfeea4402c165d853d8e6436ea', '-----BEGIN PUBLIC KEY-----
MCowBQYDK2VwAyEAhbQw98fdVaN/IaGPQyfvSs83sJpzBkGgRimFKE2mNDs=
-----END PUBLIC KEY-----
', 1798894129.1919127);
INSERT INTO public.pulls VALUES (7000000001, 2, 'open', 'acme:late', '  ', '67dfa7f524815813', '2:73df4511ead77f95:c9e2fb1defb47f0b', 1798894132.6423726, '{"head": "c5da8126420c082c55a6cf0012daa292315071b9", "base": "main", "trunk": "main", "title": "A change", "check": "scopegate", "updated_at": "2027-01-02T12:48:52Z", "read_until": "2027-01-02T12:48:52Z", "findings": "ca8b403d273936e9", "pushes": 0, "touches": [{"path": "cart/late.py", "hub": false, "lines": ["*"], "removed_names": [], "imports": []}], "collides": [], "stopped": ""}', '[{"text": "```scope\ngoal: Rank accented queries\nsearch/**\n```\n", "source": "the pull request", "url": "http://127.0.0.1:46853/acme/shop/pull/2", "author": "claude[bot]", "by_person": false, "erased": false}]', '{"repository_url": "http://127.0.0.1:46853/acme/shop", "number": 2, "title": "A change", "body": "```scope\ngoal: Rank accented queries\nsearch/**\n```\n", "author": {"login": "claude[bot]", "id": 5000000086, "bot": true, "teams": []}, "branch": "late", "base_branch": "main", "from_fork": false, "issues": [], "pins": [{"text": "```scope\ngoal: Rank accented queries\nsearch/**\n```\n", "source": "the pull request", "url": "http://127.0.0.1:46853/acme/shop/pull/2", "author": "claude[bot]", "by_person": false, "erased": false}], "allowances": [], "approvals": [], "others": []}');
INSERT INTO public.pulls VALUES (7000000001, 1, 'open', 'acme:rank', '  ', '0d0daac5255143c8', '1:9b0c8a114dcaeb2c:0a40e2a00715bb64', 1798894134.0858948, '{"head": "13e5e5e08f7d0fe0dcb026902f82fbc15b8d8a78", "base": "main", "trunk": "main", "title": "Rank accented queries", "check": "scopegate", "updated_at": "2027-01-02T12:48:53Z", "read_until": "2027-01-02T12:48:51Z", "findings": "d23e93dfc3c62cbc", "pushes": 0, "touches": [{"path": "cart/total.py", "hub": false, "lines": ["b7e2bf710b"], "removed_names": [], "imports": []}, {"path": "docs/notes.md", "hub": false, "lines": ["*"], "removed_names": [], "imports": []}, {"path": "search/rank.py", "hub": false, "lines": ["71ce5adb8b"], "removed_names": [], "imports": []}], "collides": [], "stopped": ""}', '[{"text": "```scope\ngoal: Rank accented queries\nsearch/**\n```\n", "source": "the pull request", "url": "http://127.0.0.1:46853/acme/shop/pull/1", "author": "claude[bot]", "by_person": false, "erased": false}]', '{"repository_url": "http://127.0.0.1:46853/acme/shop", "number": 1, "title": "Rank accented queries", "body": "```scope\ngoal: Rank accented queries\nsearch/**\n```\n", "author": {"login": "claude[bot]", "id": 5000000086, "bot": true, "teams": []}, "branch": "rank", "base_branch": "main", "from_fork": false, "issues": [], "pins": [{"text": "```scope\ngoal: Rank accented queries\nsearch/**\n```\n", "source": "the pull request", "url": "http://127.0.0.1:46853/acme/shop/pull/1", "author": "claude[bot]", "by_person": false, "erased": false}], "allowances": [], "approvals": [{"code": "2e7a9f59ed644673", "by": "lead", "override": false, "reason": "", "url": "http://127.0.0.1:46853/acme/shop/pull/1#issuecomment-5000000112", "rule": "out-of-scope", "figures": []}], "others": []}');
INSERT INTO public.pulses VALUES ('deliveries', 1798894131.468218);
INSERT INTO public.pulses VALUES ('sweep', 1798894131.5031614);
INSERT INTO public.pulses VALUES ('e37afaf80c0b40109cf957c3c7a0cdc2', 1798894134.507468);
INSERT INTO public.repositories VALUES (7000000001, 7000000002, 'acme/shop', NULL);
INSERT INTO public.tallies VALUES (7000000001, 1798416000, '7d902c99fea85800', '["rule", "stray-file", "warn", "open"]', 1);
INSERT INTO public.tallies VALUES (7000000001, 1798416000, 'dd3344fc3df7093f', '["rule", "out-of-scope", "review", "open"]', 2);
INSERT INTO public.tallies VALUES (7000000001, 1798416000, 'ed563f8f7ad6a818', '["task", "agent:claude", "source", "pulls"]', 2);
INSERT INTO public.tallies VALUES (7000000001, 1798416000, '861936ca9053d10f', '["task", "agent:claude", "source", "approved"]', 1);
SELECT pg_catalog.setval('public.decisions_id_seq', 1, true);
SELECT pg_catalog.setval('public.ledger_position_seq', 4, true);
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
