BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE application_versions (
    version_id TEXT NOT NULL PRIMARY KEY,
    version_name TEXT NOT NULL UNIQUE,
    version_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
, "application_name" TEXT DEFAULT NULL);
INSERT INTO "application_versions" VALUES('ae73f89a-5a80-44a5-b82a-100ee46f4601','queue-v1',1798893590000,1798893590000,'scopegate');
CREATE TABLE courses (
	repository_id BIGINT NOT NULL, 
	number INTEGER NOT NULL, 
	state TEXT NOT NULL, 
	verdict_id TEXT, 
	fingerprint TEXT, 
	waiting_since DOUBLE, 
	collides BOOLEAN, 
	standing TEXT, 
	course TEXT, 
	PRIMARY KEY (repository_id, number)
);
INSERT INTO "courses" VALUES(7000000001,1,'open','a289f3d9d8115be6343445a8','f01230ea354f5722f149bae2',1.79889359594559407233e+09,0,'{"title": "Rank accented queries", "author": "claude[bot]", "url": "http://127.0.0.1:40831/acme/shop/pull/1", "mark": "review", "headline": "Not trusted yet: 2 findings to approve", "rules": ["out-of-scope"], "collides": []}','{"week": 1798416000, "latest": {"head": "21260fb74542db554ca65321968bd97e079a6110", "who": "agent:claude", "verified": false, "task": "source", "unaided": false, "approved": true, "flags": [{"rule": "out-of-scope", "level": "review", "digest": "95e8693ebb6a625a", "area": ""}, {"rule": "stray-file", "level": "warn", "digest": "dd633da95d0e4a9b", "area": "cart/**"}], "areas": ["cart/**", "docs/**", "search/**"], "hubs": []}, "pushes": [["21260fb74542db554ca65321968bd97e079a6110", false]], "raised": [{"flag": {"rule": "out-of-scope", "level": "review", "digest": "95e8693ebb6a625a", "area": ""}, "head": "21260fb74542db554ca65321968bd97e079a6110", "passed": false}, {"flag": {"rule": "stray-file", "level": "warn", "digest": "dd633da95d0e4a9b", "area": "cart/**"}, "head": "21260fb74542db554ca65321968bd97e079a6110", "passed": false}], "hubs": [], "approved": true, "merged": null}');
CREATE TABLE dbos_migrations (version INTEGER NOT NULL PRIMARY KEY);
INSERT INTO "dbos_migrations" VALUES(142);
CREATE TABLE decisions (
	id INTEGER NOT NULL, 
	repository BIGINT NOT NULL, 
	number INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	login TEXT NOT NULL, 
	trunk TEXT NOT NULL, 
	decision JSON NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "decisions" VALUES(1,7000000001,1,'comment:5000000025','lead','main','{"at": "2027-01-02T12:39:59Z", "approvals": [{"code": "2e7a9f59ed644673", "by": "lead", "override": false, "reason": "", "url": "http://127.0.0.1:40831/acme/shop/pull/1#issuecomment-5000000025", "rule": "out-of-scope", "figures": []}], "allowances": [], "withdrawn": [], "refusals": []}');
CREATE TABLE dossiers (
	id TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	content BLOB NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "dossiers" VALUES('74066e8ad9461dbc7e047c78',1.79889359594559407233e+09,X'789CED595B6FDB3614FE2B84FA30A073624B962DDB4031F4610F05BA6EE83A604050B49478641191498DA4EDBA45FFFBCE21655B729CAE41972E4597E441E2E5F03BD7EF50F9106DC058A955B460F18045425B2BC1E0DB8768C5CD353E44063612B611CE56C0452D15D0E80BED98336BEB40B01DB8051BB3522A21D5D232A7196F1AA33740BB14BC736F705D43DBFE5042B36DC5717305CC717BCD8406CB148A530062C0B8128C86396B109A561D697E8F01EB2E492E18A30969442FCDBAAE3D6A87A7D1E0A39886D78646A3CAB966311CC6497639C2DF78918E66E378C88B150C6DA59B216D1FFA1D08C4EB177DC417C441CF2FB9423C45018AB4FD6B0D4682A5C57CEDAA80A1A8F95AC055AEDD6B9AC8B9F552A6B37854C6A598F26C2EA0E0D9384531713A9967E9782A8A3C99CD6388C5DEBAB4278993E9A8CCB3749226229F4CD2824F27E3249E4F67B9986730CAE67C1AC723AFB6AE65B1EB297EB994AE5AE7435BE80696DCC1E56E55DFC51679ADF3E1E7021FDE7A5CDF9075ADB740EA5D4516B829AAE1E3C7D16B9C29B5C9A510A0FC5C2E6B0CB0E57EB292D66943FA5D7D886083F6EFA9FA9B540A1D521ABDF2A1415EC4F8400759F72F783FDF9DF1EC52F3FA93318103FEF144D58FA44FA195C5793F49EF0ECCCA06ED145FF993AD7C0FC1B3322C9CE1CB4A5B52381DE1F3B6F2B0C6CCEAB5298051425AC6D18482507724358622AA2B6B7A94154FBAB24A5D0BCC3656545C2D4F05A17B6D4FCCE8BC1885992D05D43B26578D36649752D6705E28DAC14A273770ABE4514FF2613DE3A8D62D3229067BF23CBC5660D2B39E2E59EAE159A6D78E5EC36EEF273F4E062759352FA07552C35DE563821B37AC29D89B1D9D671D776B5A13053F0CF60FA1AA1A5861F512AD7EEF75A8A078AC4573D1E29BA5D6ACEB368670D9852E2F0EBA5967F8EE82104621A484979625B37494C53C498A99E0730896E90176DAF1FA06E29516B2949F021DDF1BE804323E2F277310D3349D66E33E68A10B3BA48CB4972BF155CDDCC538E6E334C39F0426904DF2B28FB1CD7083D5E00B2D2BD529CC865BDB03D9851502D5A7663B63A170C8E46DA8D2A656FD9E279C7461E2D760175F380FB3372D54F31C7CC12376B62D13735FE1310FADEF1CA257D53ECBB1FCF2A2C2A442F081E3913D6A4C59110E1930E92CCBD762099874C6AF082CFA83653557701924AF40EC0EFD82F44BC968F4E8B497A1B7AA57F02FD9B3F2D85404B4D20D7C2F8124837DC501BC3FC367031E3126A3225DB776BB359FF6A5A0C740DD42B0B853C7E159F673A97ED83DE7D1F39B54B5026BF9F2D09849C5DE1EB8E7EDE03C439E583A3AF213BE2A5C4864B6C110515EE9ABA3D65FC6ADA73816CC7707B60B394437BC2BC0342E1C6EE5D2C7DA8F240BE9EA085261A4865CDA037CFEF4D5CFEC098B518CCFD65BEBCDED4EDD17CB7BF7EAFEA0EFDCAD1747B7C6079FB670F7005F3DFD3378957C7A9778081B93D370B851DACF86438F86EE331C7A07FD8440A47A127FE761F139DE7D412623DF06EFEE99AFD3737479EF85664E02B188E71EBCE175786FCB8DEAB1DE16FBD80AEFA2B5D6D73739CFB7B7B6427AA31B2CC3C5483A5BBC10ED650F70D830EA4FDBF1D0713ABA000B8D94A53CFB11BDB5571F46C139C0151269B2D6C5B53DF1DC2F9FA6C101C9B27C4751E1D990F4C61BF78EF6A0521A2FE83DFE4BCEF31F3A96CF0B3ECF3816CA7C32FA66F8EF996315C75E423A521CAD441F1C7A2E41031D063AFEE0CA6EC1A099FECB5441800B76FE6EE9837B7F52BFEFBC4FD3F74F3A31BE0F53FCDB1E0D485DD73DD1779E8CA733ACD62940368362FA0DD1F7FF51F9A0A3F26B751F7D8642DA72F66225ADC5C27F83A468F2F09DA3C3515ECBDECDAC1D3872D3EFE1D350BBD97F5255412213529C44D2532128F8D68DC0FA8A54E73C8BC812D9A2E21B89A2F6827ABC119FE78D19CC6196729EE7C55C24792F475B0B75D2E2F0152B447C7BCEE01F10DF21F61F0041753ECD3DA812554A83D6DDC788FFAEFF1093F91CCC933CA6BC7A1D220473E4F84164BD5C02FD83E24DF8BEE1CBF2C7BF015B6782EE');
INSERT INTO "dossiers" VALUES('a289f3d9d8115be6343445a8',1.79889360045481109615e+09,X'789CED596D6FDB3610FE2B84FA6140E7D896FC223B4031E4C33E14E8BA61EB800145D150E2C9222A911A49C5738BFEF7DD51922D394E9AAC4D97024DF241A2C8E37377CFBD90F9105C81B152ABE09C852316086DAD04836F1F82929B77F81018B892B00DF06B0E5C1452018DBED48E39535B0782EDC09DB388655209A9369639CD7855197D05B44AC13FEE2DCEAB68D99F4A68B6CD392ECE81396EDF31A1C13285E214801831AE04A361CE2A84A6554F9A5F63C0BA31C9056334210DE8A5AA8BC2A376B81B0D3E0969B836341AE4CE55E7934918C5E329FE86E7F3E96A164E785AC2C4E6BA9AD0F2895F8140BC7EC1477C411CF4FC3B5788274D4191B67FD76024589ACC6B973718D282D7025E27DABDA10F09B75ECA72154EB330134B1EAF05A43C9ECD514C385FACE3F96C29D2245AAD430845675D5A1385D1729A25F17C318F44B258CC53BE5CCCA270BD5C25621DC3345EF365184EBDDABA90E96EA0F878235D5E27139BEA0A36DCC1785716F7B14552E8647257E0931BB71B1AB228F41648BDD781056ED27CF2F469F006BF64DA24520850FE5B220B24D8A6FB984BEBB421FD5E7F08E00AED3F50F537A9143A2433BAF4D4202F223FD041D67D01EF27BB139EDD685EDCCA091CF08F47AA7E247D52AD2C7EB78D429D1A0539FEDE709F486B6B487559A2C4B3C5B4F989167D35DAB811EC32E5C64D9C76BC1857BBCBC0A37160CA168AE2A55F60E57B6878251B982B7C29B5259CF3293E6F736F9419B3BA3629304A07967174A0209BF52455A6556B2F6B7990152EFAB2325D088C7596E65C6D8E0521B9EC40CCF4B4188579450A28764C969536E4954C16705A287AC14A27AFE046C9D381E4FD7CC651AD1B6452040CE47978ADC068603D9DB1B9876799AE1DBD36ABBD5FFC38199C64153C85D6491577B96724F9B2A050AB76B49F75DCD5D6FBDBFB61D43D3439DD40491C68F57BAF9BFC8DDB5A34174DBE9EE84D5DB40CC669673A3BDBEB669DE1BB3342183484165E5A1CADE6D338E45194AE045F43639901E08E7C43C4A5163293B7810E6F07BDE5460D21F7208ED850813EE4249A2D57710473807805E9720859E8D44E288CECB8145FD5C87D8C333E9BC7F813C102E245920D31B6D9C56026FA4CBB4A750CB3E2D60E40F6613534F581D97EB1903AEC225AA2D2A256FD01799C74CD875F1BBBF8A4BDFF7ADD42054FC0A744EA0C6CDB05705F5D300AADEF5A82577917E398FA799A634821F8A6BFC0CA5560C08A66931193CEB2A4161BC090337E4653C17FB0ACE00AC68DE412C46EDFAB483F958C468F4E7B197AAB06C566CC9E678786A6412BDDC8F73158E0B0A7D983F77BF858A0A44046C556A1B5DB8DD1D4258241F5EBA781F37B753BBEC2DFB5CD98F4F779F2E27A992CC15ABED9378552B1CB7DDDBB1C9DAECE47960E0EB5115F154EA4427A8514515EE95EB1FCBCBA7E8CE39CF9CEC4F62137EC867F5230956B36B772E3B9F6A3CF2885388054C8D426963A802F2E5EFDCC9EB110C5F868BD31964F3A7590771ED2AB838D7E4220523D0BBFBBF793EE7D492623DF36DEED52DDB0E8EC13DD4BCD9C044A1B3ED9E071E244E9DAA7B92DB62D391E7C0AADDF5D4F72BE9BB139E6333A2E319C8C59668BDD77277B84C386513BD28E370D86A3D396D098A3944F7794CFDA3E9B1139473843625E2C74FACE1E79EE97DBF3DE886459BE2356F8F4477AE3F16E476B50298DA7C1BB243C742C5FA77C1DF3F9324E16D36F26E13D772CE7583CA423C5D14A74BA1DB8040DB41FE8F9832BBB058366FA3F4305019EB3D307194FEE6EA761A3F190A61FEE74647C4F53FCDB1E0C4865F681F2F5B5FEF0664E76ADED8393B2DBE83B2BBF65569E1D5819EE29D91AB553EED5C55F0D2949E3FBD0B959185DAF5058B69C3D2BA5B598F8AF1529FAB83FD6F66A94D772D08AB70387DAF4477313D02EF6F777AA91C88414474CBA1082C8575702F32B963AE7AB88CCB05AE4FC4AA2A84ED0A06E84A7EBC60AD6B09A739E24E95A44C920465B0BF5C2627F69D130BEDD67F409C4F7E0FE232850BD9B984795A23269D0BA1D47FC25F2630CE653308FE2F838AEFEDB21B7BB991BC4567FF06B1C70EF106111C47C9D2DD6209673ECCD66DF5015FC32A795839217DD656AB2639774677B397E985B5BAFC8233C1E7DBDBAF5A67108C6CAE186A9DE6C80FEDBF4B689256FA78FFF02FCF711F1');
CREATE TABLE "durable_object_state" (
    "application_name" TEXT NOT NULL,
    "object_name" TEXT NOT NULL,
    "object_id" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "serialization" TEXT,
    "updated_at" INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    PRIMARY KEY ("application_name", "object_name", "object_id", "key")
);
CREATE TABLE erasures (
	repository_id BIGINT NOT NULL, 
	PRIMARY KEY (repository_id)
);
CREATE TABLE "external_objects" (
    "object_key" TEXT NOT NULL,
    "store_id" TEXT NOT NULL,
    "workflow_uuid" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    PRIMARY KEY ("store_id", "object_key")
);
CREATE TABLE ledger (
	position INTEGER NOT NULL, 
	id TEXT NOT NULL, 
	repository_id BIGINT NOT NULL, 
	number INTEGER, 
	outcome TEXT, 
	at DOUBLE NOT NULL, 
	line TEXT NOT NULL, 
	PRIMARY KEY (position), 
	UNIQUE (id)
);
INSERT INTO "ledger" VALUES(1,'74066e8ad9461dbc7e047c78',7000000001,1,'blocked',1.79889359594559407233e+09,'{"version": 1, "id": "74066e8ad9461dbc7e047c78", "kind": "verdict", "at": "2027-01-02T12:39:55Z", "repository": "acme/shop", "repository_id": 7000000001, "pull": 1, "head": "21260fb74542db554ca65321968bd97e079a6110", "merge_group": false, "verdict": "blocked", "error": null, "receipt": {"payloadType": "application/vnd.in-toto+json", "payload": "eyJfdHlwZSI6Imh0dHBzOi8vaW4tdG90by5pby9TdGF0ZW1lbnQvdjEiLCJzdWJqZWN0IjpbeyJuYW1lIjoiaHR0cDovLzEyNy4wLjAuMTo0MDgzMS9hY21lL3Nob3AvcHVsbC8xIiwiZGlnZXN0Ijp7ImdpdENvbW1pdCI6IjIxMjYwZmI3NDU0MmRiNTU0Y2E2NTMyMTk2OGJkOTdlMDc5YTYxMTAifX1dLCJwcmVkaWNhdGVUeXBlIjoidXJuOnNjb3BlZ2F0ZTp2ZXJkaWN0OnYxIiwicHJlZGljYXRlIjp7InNjb3BlZ2F0ZSI6IjAuMS4wIiwidmVyZGljdCI6ImJsb2NrZWQiLCJjb25jbHVzaW9uIjoiYWN0aW9uX3JlcXVpcmVkIiwiZXJyb3IiOm51bGwsImNvbW1pdHMiOnsiYmFzZSI6IjY4MTBmMWZkNmE3OWRlY2E3MzRjY2UxNDU5NzQzNmRjYjI4OTFlMWQiLCJoZWFkIjoiMjEyNjBmYjc0NTQyZGI1NTRjYTY1MzIxOTY4YmQ5N2UwNzlhNjExMCIsImV4YWN0IjpmYWxzZX0sInBvbGljeSI6eyJwYXRoIjoiLmdpdGh1Yi9zY29wZWdhdGUueW1sIiwiY29tbWl0IjoiNjgxMGYxZmQ2YTc5ZGVjYTczNGNjZTE0NTk3NDM2ZGNiMjg5MWUxZCIsInJlcG9zaXRvcnlfdXJsIjpudWxsLCJzaGEyNTYiOiIxZjkzZTliMDA3ZWJkN2Y1MDlkM2I2NjhmMjI3NTNjZTJkZTdkZDhjYmIzNjM1ZjFjMzNjZTRkZjc3OGE5OTU5IiwiY29udGVudCI6bnVsbH0sInNjb3BlIjpbeyJzb3VyY2UiOiJ0aGUgcHVsbCByZXF1ZXN0IiwicGlubmVkIjpmYWxzZSwiYnlfcGVyc29uIjpmYWxzZSwicGF0aHMiOlsic2VhcmNoLyoqIl19LHsic291cmNlIjoidGhlIHNjb3BlIHBpbm5lZCBmcm9tIHRoZSBwdWxsIHJlcXVlc3QiLCJwaW5uZWQiOnRydWUsImJ5X3BlcnNvbiI6ZmFsc2UsInBhdGhzIjpbInNlYXJjaC8qKiJdfV0sInNjb3JlIjoyOSwiZmluZGluZ3MiOlt7InJ1bGUiOiJvdXQtb2Ytc2NvcGUiLCJsZXZlbCI6InJldmlldyIsInBhdGgiOiJjYXJ0L2xhdGUucHkiLCJjb2RlIjoiNzI4NDA3MWEyMmM4ZGE5ZSIsImFwcHJvdmVkX2J5IjpudWxsfSx7InJ1bGUiOiJvdXQtb2Ytc2NvcGUiLCJsZXZlbCI6InJldmlldyIsInBhdGgiOiJjYXJ0L3RvdGFsLnB5IiwiY29kZSI6IjJlN2E5ZjU5ZWQ2NDQ2NzMiLCJhcHByb3ZlZF9ieSI6bnVsbH0seyJydWxlIjoib3V0LW9mLXNjb3BlIiwibGV2ZWwiOiJyZXZpZXciLCJwYXRoIjoiZG9jcy9ub3Rlcy5tZCIsImNvZGUiOiIzYTM0Nzc3NzJlNWU3NWJmIiwiYXBwcm92ZWRfYnkiOm51bGx9LHsicnVsZSI6InN0cmF5LWZpbGUiLCJsZXZlbCI6Indhcm4iLCJwYXRoIjoiY2FydC9sYXRlLnB5IiwiY29kZSI6IjA4M2E5Y2E5N2E0NjdiNTAiLCJhcHByb3ZlZF9ieSI6bnVsbH0seyJydWxlIjoic3RyYXktZmlsZSIsImxldmVsIjoid2FybiIsInBhdGgiOiJjYXJ0L3RvdGFsLnB5IiwiY29kZSI6ImIyMzY4NzJlNGVlNzhlYzYiLCJhcHByb3ZlZF9ieSI6bnVsbH0seyJydWxlIjoidGVzdHMtbWlzc2luZyIsImxldmVsIjoibm90ZSIsInBhdGgiOm51bGwsImNvZGUiOiI4ZTllODRhYWJiYzlkMmI2IiwiYXBwcm92ZWRfYnkiOm51bGx9XSwiYXBwcm92YWxzIjpbXSwiY29udGV4dCI6eyJyZXBvc2l0b3J5X3VybCI6Imh0dHA6Ly8xMjcuMC4wLjE6NDA4MzEvYWNtZS9zaG9wIiwibnVtYmVyIjoxLCJ0aXRsZSI6IlJhbmsgYWNjZW50ZWQgcXVlcmllcyIsImJvZHkiOiJgYGBzY29wZVxuZ29hbDogUmFuayBhY2NlbnRlZCBxdWVyaWVzXG5zZWFyY2gvKipcbmBgYFxuIiwiYXV0aG9yIjp7ImxvZ2luIjoiY2xhdWRlW2JvdF0iLCJpZCI6NTAwMDAwMDAxMiwiYm90Ijp0cnVlLCJ0ZWFtcyI6W119LCJicmFuY2giOiJyYW5rIiwiYmFzZV9icmFuY2giOiJtYWluIiwiZnJvbV9mb3JrIjpmYWxzZSwiaXNzdWVzIjpbXSwicGlucyI6W3sidGV4dCI6In5+fnNjb3BlXG5nb2FsOiBSYW5rIGFjY2VudGVkIHF1ZXJpZXNcbnNlYXJjaC8qKlxufn5+Iiwic291cmNlIjoidGhlIHB1bGwgcmVxdWVzdCIsInVybCI6Imh0dHA6Ly8xMjcuMC4wLjE6NDA4MzEvYWNtZS9zaG9wL3B1bGwvMSIsImF1dGhvciI6ImNsYXVkZVtib3RdIiwiYnlfcGVyc29uIjpmYWxzZSwiZXJhc2VkIjpmYWxzZX1dLCJhbGxvd2FuY2VzIjpbXSwiYXBwcm92YWxzIjpbXSwib3RoZXJzIjpbXX0sImlkIjoiNzQwNjZlOGFkOTQ2MWRiYzdlMDQ3Yzc4IiwiaXNzdWVkX2F0IjoiMjAyNy0wMS0wMlQxMjozOTo1NVoiLCJyZXBvc2l0b3J5X2lkIjo3MDAwMDAwMDAxLCJtZXJnZV9ncm91cCI6ZmFsc2V9fQ==", "signatures": [{"keyid": "f5da41ff8d44295643dc789607abd822bc3808467b7e7539ad6901668884b674", "sig": "O4xZBmXTM4I82/F+A29Dvm6AxLarqRHi1Z9ylXgehlrx1bVGrC7Z8RmXJgu8MVVWosvMtt+EA4T6gaglv9PsCg=="}]}}');
INSERT INTO "ledger" VALUES(2,'9a277719fd011c80cc5c5a9a',7000000001,1,NULL,1.79889360045481109615e+09,'{"version": 1, "id": "9a277719fd011c80cc5c5a9a", "kind": "approval", "at": "2027-01-02T12:40:00Z", "repository": "acme/shop", "repository_id": 7000000001, "pull": 1, "by": "lead", "code": "2e7a9f59ed644673", "reason": "", "url": "http://127.0.0.1:40831/acme/shop/pull/1#issuecomment-5000000025", "rule": "out-of-scope", "path": "cart/total.py"}');
INSERT INTO "ledger" VALUES(3,'a289f3d9d8115be6343445a8',7000000001,1,'blocked',1.79889360045481109615e+09,'{"version": 1, "id": "a289f3d9d8115be6343445a8", "kind": "verdict", "at": "2027-01-02T12:40:00Z", "repository": "acme/shop", "repository_id": 7000000001, "pull": 1, "head": "21260fb74542db554ca65321968bd97e079a6110", "merge_group": false, "verdict": "blocked", "error": null, "receipt": {"payloadType": "application/vnd.in-toto+json", "payload": "eyJfdHlwZSI6Imh0dHBzOi8vaW4tdG90by5pby9TdGF0ZW1lbnQvdjEiLCJzdWJqZWN0IjpbeyJuYW1lIjoiaHR0cDovLzEyNy4wLjAuMTo0MDgzMS9hY21lL3Nob3AvcHVsbC8xIiwiZGlnZXN0Ijp7ImdpdENvbW1pdCI6IjIxMjYwZmI3NDU0MmRiNTU0Y2E2NTMyMTk2OGJkOTdlMDc5YTYxMTAifX1dLCJwcmVkaWNhdGVUeXBlIjoidXJuOnNjb3BlZ2F0ZTp2ZXJkaWN0OnYxIiwicHJlZGljYXRlIjp7InNjb3BlZ2F0ZSI6IjAuMS4wIiwidmVyZGljdCI6ImJsb2NrZWQiLCJjb25jbHVzaW9uIjoiYWN0aW9uX3JlcXVpcmVkIiwiZXJyb3IiOm51bGwsImNvbW1pdHMiOnsiYmFzZSI6IjY4MTBmMWZkNmE3OWRlY2E3MzRjY2UxNDU5NzQzNmRjYjI4OTFlMWQiLCJoZWFkIjoiMjEyNjBmYjc0NTQyZGI1NTRjYTY1MzIxOTY4YmQ5N2UwNzlhNjExMCIsImV4YWN0IjpmYWxzZX0sInBvbGljeSI6eyJwYXRoIjoiLmdpdGh1Yi9zY29wZWdhdGUueW1sIiwiY29tbWl0IjoiNjgxMGYxZmQ2YTc5ZGVjYTczNGNjZTE0NTk3NDM2ZGNiMjg5MWUxZCIsInJlcG9zaXRvcnlfdXJsIjpudWxsLCJzaGEyNTYiOiIxZjkzZTliMDA3ZWJkN2Y1MDlkM2I2NjhmMjI3NTNjZTJkZTdkZDhjYmIzNjM1ZjFjMzNjZTRkZjc3OGE5OTU5IiwiY29udGVudCI6bnVsbH0sInNjb3BlIjpbeyJzb3VyY2UiOiJ0aGUgcHVsbCByZXF1ZXN0IiwicGlubmVkIjpmYWxzZSwiYnlfcGVyc29uIjpmYWxzZSwicGF0aHMiOlsic2VhcmNoLyoqIl19LHsic291cmNlIjoidGhlIHNjb3BlIHBpbm5lZCBmcm9tIHRoZSBwdWxsIHJlcXVlc3QiLCJwaW5uZWQiOnRydWUsImJ5X3BlcnNvbiI6ZmFsc2UsInBhdGhzIjpbInNlYXJjaC8qKiJdfV0sInNjb3JlIjoyOSwiZmluZGluZ3MiOlt7InJ1bGUiOiJvdXQtb2Ytc2NvcGUiLCJsZXZlbCI6InJldmlldyIsInBhdGgiOiJjYXJ0L2xhdGUucHkiLCJjb2RlIjoiNzI4NDA3MWEyMmM4ZGE5ZSIsImFwcHJvdmVkX2J5IjpudWxsfSx7InJ1bGUiOiJvdXQtb2Ytc2NvcGUiLCJsZXZlbCI6InJldmlldyIsInBhdGgiOiJkb2NzL25vdGVzLm1kIiwiY29kZSI6IjNhMzQ3Nzc3MmU1ZTc1YmYiLCJhcHByb3ZlZF9ieSI6bnVsbH0seyJydWxlIjoic3RyYXktZmlsZSIsImxldmVsIjoid2FybiIsInBhdGgiOiJjYXJ0L2xhdGUucHkiLCJjb2RlIjoiMDgzYTljYTk3YTQ2N2I1MCIsImFwcHJvdmVkX2J5IjpudWxsfSx7InJ1bGUiOiJzdHJheS1maWxlIiwibGV2ZWwiOiJ3YXJuIiwicGF0aCI6ImNhcnQvdG90YWwucHkiLCJjb2RlIjoiYjIzNjg3MmU0ZWU3OGVjNiIsImFwcHJvdmVkX2J5IjpudWxsfSx7InJ1bGUiOiJ0ZXN0cy1taXNzaW5nIiwibGV2ZWwiOiJub3RlIiwicGF0aCI6bnVsbCwiY29kZSI6IjhlOWU4NGFhYmJjOWQyYjYiLCJhcHByb3ZlZF9ieSI6bnVsbH0seyJydWxlIjoib3V0LW9mLXNjb3BlIiwibGV2ZWwiOiJyZXZpZXciLCJwYXRoIjoiY2FydC90b3RhbC5weSIsImNvZGUiOiIyZTdhOWY1OWVkNjQ0NjczIiwiYXBwcm92ZWRfYnkiOiJsZWFkIn1dLCJhcHByb3ZhbHMiOlt7ImNvZGUiOiIyZTdhOWY1OWVkNjQ0NjczIiwiYnkiOiJsZWFkIiwib3ZlcnJpZGUiOmZhbHNlLCJyZWFzb24iOiIiLCJ1cmwiOiJodHRwOi8vMTI3LjAuMC4xOjQwODMxL2FjbWUvc2hvcC9wdWxsLzEjaXNzdWVjb21tZW50LTUwMDAwMDAwMjUiLCJydWxlIjoib3V0LW9mLXNjb3BlIiwiZmlndXJlcyI6W119XSwiY29udGV4dCI6eyJyZXBvc2l0b3J5X3VybCI6Imh0dHA6Ly8xMjcuMC4wLjE6NDA4MzEvYWNtZS9zaG9wIiwibnVtYmVyIjoxLCJ0aXRsZSI6IlJhbmsgYWNjZW50ZWQgcXVlcmllcyIsImJvZHkiOiJgYGBzY29wZVxuZ29hbDogUmFuayBhY2NlbnRlZCBxdWVyaWVzXG5zZWFyY2gvKipcbmBgYFxuIiwiYXV0aG9yIjp7ImxvZ2luIjoiY2xhdWRlW2JvdF0iLCJpZCI6NTAwMDAwMDAxMiwiYm90Ijp0cnVlLCJ0ZWFtcyI6W119LCJicmFuY2giOiJyYW5rIiwiYmFzZV9icmFuY2giOiJtYWluIiwiZnJvbV9mb3JrIjpmYWxzZSwiaXNzdWVzIjpbXSwicGlucyI6W3sidGV4dCI6In5+fnNjb3BlXG5nb2FsOiBSYW5rIGFjY2VudGVkIHF1ZXJpZXNcbnNlYXJjaC8qKlxufn5+Iiwic291cmNlIjoidGhlIHB1bGwgcmVxdWVzdCIsInVybCI6Imh0dHA6Ly8xMjcuMC4wLjE6NDA4MzEvYWNtZS9zaG9wL3B1bGwvMSIsImF1dGhvciI6ImNsYXVkZVtib3RdIiwiYnlfcGVyc29uIjpmYWxzZSwiZXJhc2VkIjpmYWxzZX1dLCJhbGxvd2FuY2VzIjpbXSwiYXBwcm92YWxzIjpbXSwib3RoZXJzIjpbXX0sImlkIjoiYTI4OWYzZDlkODExNWJlNjM0MzQ0NWE4IiwiaXNzdWVkX2F0IjoiMjAyNy0wMS0wMlQxMjo0MDowMFoiLCJyZXBvc2l0b3J5X2lkIjo3MDAwMDAwMDAxLCJtZXJnZV9ncm91cCI6ZmFsc2V9fQ==", "signatures": [{"keyid": "f5da41ff8d44295643dc789607abd822bc3808467b7e7539ad6901668884b674", "sig": "xeIQu5EINJdXYZB/lmUKGHVoMIIrtI0PvJyqQv60wx5gXDVi58qYw/nacEJPcX8ECIaJZYtROY3rTxZSL19MAg=="}]}}');
CREATE TABLE notifications (
    message_uuid TEXT NOT NULL DEFAULT (hex(randomblob(16))) PRIMARY KEY,
    destination_uuid TEXT NOT NULL,
    topic TEXT,
    message TEXT NOT NULL,
    created_at_epoch_ms INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000), "serialization" TEXT DEFAULT NULL, "consumed" BOOLEAN NOT NULL DEFAULT FALSE, consumed_by_function_id INTEGER,
    FOREIGN KEY (destination_uuid) REFERENCES workflow_status(workflow_uuid) 
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE "operation_outputs" (
    workflow_uuid TEXT NOT NULL,
    function_id INTEGER NOT NULL,
    function_name TEXT NOT NULL DEFAULT '',
    output TEXT,
    error TEXT,
    child_workflow_id TEXT,
    started_at_epoch_ms INTEGER,
    completed_at_epoch_ms INTEGER,
    serialization TEXT,
    application_name TEXT DEFAULT NULL,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    PRIMARY KEY (workflow_uuid, function_id)
);
CREATE TABLE policies (
	repository_id BIGINT NOT NULL, 
	content BLOB NOT NULL, 
	PRIMARY KEY (repository_id)
);
INSERT INTO "policies" VALUES(7000000001,X'666F7262696464656E3A205B2762696C6C696E672F2A2A275D0A');
CREATE TABLE public_keys (
	id TEXT NOT NULL, 
	pem TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "public_keys" VALUES('f5da41ff8d44295643dc789607abd822bc3808467b7e7539ad6901668884b674','-----BEGIN PUBLIC KEY-----
MCowBQYDK2VwAyEAu1fqnrosR89nFWYidnyCG9AuEDvfr+azXU4iR6WCBuo=
-----END PUBLIC KEY-----
',1.7988935904041876793e+09);
CREATE TABLE pulls (
	repository BIGINT NOT NULL, 
	number INTEGER NOT NULL, 
	state TEXT NOT NULL, 
	source TEXT NOT NULL, 
	issues TEXT NOT NULL, 
	stamp TEXT NOT NULL, 
	run TEXT NOT NULL, 
	changed_at DOUBLE NOT NULL, 
	seen JSON NOT NULL, 
	pins JSON NOT NULL, 
	context JSON, 
	PRIMARY KEY (repository, number)
);
INSERT INTO "pulls" VALUES(7000000001,1,'open','acme:rank','  ','ce8f8eeb998c15b6','1:eee56d589c8d689c:488c2bb8b60c2f6a',1.79889360048866224287e+09,'{"head": "21260fb74542db554ca65321968bd97e079a6110", "base": "main", "trunk": "main", "title": "Rank accented queries", "check": "scopegate", "updated_at": "2027-01-02T12:39:59Z", "read_until": "2027-01-02T12:39:54Z", "findings": "6d89b7789ba794fc", "pushes": 0, "touches": [{"path": "cart/late.py", "hub": false, "lines": ["*"], "removed_names": [], "imports": []}, {"path": "cart/total.py", "hub": false, "lines": ["b7e2bf710b"], "removed_names": [], "imports": []}, {"path": "docs/notes.md", "hub": false, "lines": ["*"], "removed_names": [], "imports": []}, {"path": "search/rank.py", "hub": false, "lines": ["71ce5adb8b"], "removed_names": [], "imports": []}], "collides": [], "stopped": ""}','[{"text": "```scope\ngoal: Rank accented queries\nsearch/**\n```\n", "source": "the pull request", "url": "http://127.0.0.1:40831/acme/shop/pull/1", "author": "claude[bot]", "by_person": false, "erased": false}]','{"repository_url": "http://127.0.0.1:40831/acme/shop", "number": 1, "title": "Rank accented queries", "body": "```scope\ngoal: Rank accented queries\nsearch/**\n```\n", "author": {"login": "claude[bot]", "id": 5000000012, "bot": true, "teams": []}, "branch": "rank", "base_branch": "main", "from_fork": false, "issues": [], "pins": [{"text": "```scope\ngoal: Rank accented queries\nsearch/**\n```\n", "source": "the pull request", "url": "http://127.0.0.1:40831/acme/shop/pull/1", "author": "claude[bot]", "by_person": false, "erased": false}], "allowances": [], "approvals": [{"code": "2e7a9f59ed644673", "by": "lead", "override": false, "reason": "", "url": "http://127.0.0.1:40831/acme/shop/pull/1#issuecomment-5000000025", "rule": "out-of-scope", "figures": []}], "others": []}');
CREATE TABLE pulses (
	name TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "pulses" VALUES('local',1.79889360112312960619e+09);
INSERT INTO "pulses" VALUES('deliveries',1.79889359360552644729e+09);
INSERT INTO "pulses" VALUES('sweep',1.79889359369400954249e+09);
CREATE TABLE queues (
    queue_id TEXT PRIMARY KEY DEFAULT (hex(randomblob(16))),
    name TEXT NOT NULL UNIQUE,
    concurrency INTEGER,
    worker_concurrency INTEGER,
    rate_limit_max INTEGER,
    rate_limit_period_sec REAL,
    priority_enabled BOOLEAN NOT NULL DEFAULT FALSE,
    partition_queue BOOLEAN NOT NULL DEFAULT FALSE,
    polling_interval_sec REAL NOT NULL DEFAULT 1.0,
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    updated_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
, "application_name" TEXT DEFAULT NULL, "partition_concurrency" INTEGER DEFAULT NULL, "partition_worker_concurrency" INTEGER DEFAULT NULL, "partition_rate_limit_max" INTEGER DEFAULT NULL, "partition_rate_limit_period_sec" REAL DEFAULT NULL);
INSERT INTO "queues" VALUES('B741BB2A0AEA037C99A3EA07507694F1','jobs',NULL,1,NULL,NULL,1,1,0.25,1798893590000,1798893590850,'scopegate',1,NULL,NULL,NULL);
CREATE TABLE repositories (
	id BIGINT NOT NULL, 
	installation BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	branches JSON, 
	PRIMARY KEY (id)
);
INSERT INTO "repositories" VALUES(7000000001,7000000002,'acme/shop',NULL);
CREATE TABLE streams (
    workflow_uuid TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    "offset" INTEGER NOT NULL, function_id INTEGER NOT NULL DEFAULT 0, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, key, "offset"),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid) 
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE tallies (
	repository_id BIGINT NOT NULL, 
	week BIGINT NOT NULL, 
	digest TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	total INTEGER NOT NULL, 
	PRIMARY KEY (repository_id, week, digest)
);
INSERT INTO "tallies" VALUES(7000000001,1798416000,'dd3344fc3df7093f','["rule", "out-of-scope", "review", "open"]',1);
INSERT INTO "tallies" VALUES(7000000001,1798416000,'7d902c99fea85800','["rule", "stray-file", "warn", "open"]',1);
INSERT INTO "tallies" VALUES(7000000001,1798416000,'ed563f8f7ad6a818','["task", "agent:claude", "source", "pulls"]',1);
INSERT INTO "tallies" VALUES(7000000001,1798416000,'861936ca9053d10f','["task", "agent:claude", "source", "approved"]',1);
CREATE TABLE workflow_events (
    workflow_uuid TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, key),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid) 
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE workflow_events_history (
    workflow_uuid TEXT NOT NULL,
    function_id INTEGER NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, function_id, key),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid)
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE workflow_input (
    workflow_uuid TEXT NOT NULL PRIMARY KEY,
    inputs TEXT,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
);
INSERT INTO "workflow_input" VALUES('e838b2651abc8d1e:fbfe97ba-bf24-4a3b-9439-e5e17598b843','{"namedArgs":{},"positionalArgs":[{"kind":"review","installation":7000000002,"repository":7000000001,"name":"acme/shop","number":1,"head":"21260fb74542db554ca65321968bd97e079a6110","branch":"main","default":"main","updated_at":"2027-01-02T12:40:00Z","subject":"","order":null,"force":false,"background":false,"tries":0,"deaths":0,"failure":""}]}',1798893600000);
INSERT INTO "workflow_input" VALUES('b0225f5a6b6aa974:bdd3a1b4-d366-43dd-a3b6-d050e7cff4f6','{"namedArgs":{},"positionalArgs":[{"kind":"command","installation":7000000002,"repository":7000000001,"name":"acme/shop","number":1,"head":"","branch":"","default":"main","updated_at":"","subject":"","order":{"kind":"comment","id":7000000003,"by":"lead","text":"approve 3a3477772e5e75bf","at":"2027-01-02T12:40:02Z","url":"http://127.0.0.1:40831/acme/shop/pull/1#issuecomment-7000000003","node":"Comment_7000000003","unfit":"","edited":false},"force":false,"background":false,"tries":0,"deaths":0,"failure":""}]}',1798893602000);
INSERT INTO "workflow_input" VALUES('7b3c5dbe9fa46c5f:b5e80bdb-449e-4975-b888-c6f1fe75b274','{"namedArgs":{},"positionalArgs":[{"kind":"survey","installation":7000000002,"repository":7000000001,"name":"acme/shop","number":0,"head":"","branch":"","default":"main","updated_at":"","subject":"21260fb74542db554ca65321968bd97e079a6110","order":null,"force":false,"background":false,"tries":0,"deaths":0,"failure":""}]}',1798893602000);
INSERT INTO "workflow_input" VALUES('94a992cbb142f9db:59670b82-b7db-4456-93c7-f8f184fe8bd3','{"namedArgs":{},"positionalArgs":[{"kind":"push","installation":7000000002,"repository":7000000001,"name":"acme/shop","number":0,"head":"","branch":"main","default":"main","updated_at":"","subject":"","order":null,"force":false,"background":true,"tries":0,"deaths":0,"failure":""}]}',1798893602000);
INSERT INTO "workflow_input" VALUES('24d89420cd9958af:a9f3bb5e-8da7-45bd-9da8-ff5ccd3b5e02','{"namedArgs":{},"positionalArgs":[{"kind":"issue","installation":7000000002,"repository":0,"name":"","number":0,"head":"","branch":"","default":"","updated_at":"","subject":"http://127.0.0.1:40831/acme/shop/issues/2","order":null,"force":false,"background":false,"tries":0,"deaths":0,"failure":""}]}',1798893602000);
INSERT INTO "workflow_input" VALUES('ae30110e0f229db2:0309e0c5-6295-49ab-b69b-2a0b99c4936b','{"namedArgs":{},"positionalArgs":[{"kind":"group","installation":7000000002,"repository":7000000001,"name":"acme/shop","number":0,"head":"cae2d86d075db4861d74e3b114c3b2a8792848d6","branch":"main","default":"main","updated_at":"","subject":"","order":null,"force":false,"background":false,"tries":0,"deaths":0,"failure":""}]}',1798893602000);
INSERT INTO "workflow_input" VALUES('9038a217574a0741:92b391ea-2a98-492e-badd-e18b2ba12a2d','{"namedArgs":{},"positionalArgs":[{"kind":"installation","installation":7000000002,"repository":0,"name":"","number":0,"head":"","branch":"","default":"","updated_at":"","subject":"","order":null,"force":true,"background":false,"tries":0,"deaths":0,"failure":""}]}',1798893602000);
INSERT INTO "workflow_input" VALUES('7689fabe338c763c:a998e8dd1465499bb5d092f918115902','{"namedArgs":{},"positionalArgs":[{"kind":"sweep","installation":0,"repository":0,"name":"","number":1,"head":"","branch":"","default":"","updated_at":"","subject":"","order":null,"force":false,"background":true,"tries":0,"deaths":0,"failure":""}]}',1798893602000);
INSERT INTO "workflow_input" VALUES('17ec650b451a407d:6db1d9c8d527402fbda658210b2ac1d9','{"namedArgs":{},"positionalArgs":[{"kind":"forget","installation":7000000002,"repository":7000000001,"name":"acme/shop","number":0,"head":"","branch":"","default":"","updated_at":"","subject":"","order":null,"force":false,"background":false,"tries":0,"deaths":0,"failure":""}]}',1798893602000);
CREATE TABLE workflow_output (
    workflow_uuid TEXT NOT NULL PRIMARY KEY,
    output TEXT,
    error TEXT,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
);
CREATE TABLE workflow_schedules (
    schedule_id TEXT PRIMARY KEY,
    schedule_name TEXT NOT NULL UNIQUE,
    workflow_name TEXT NOT NULL,
    workflow_class_name TEXT,
    schedule TEXT NOT NULL,
    status TEXT NOT NULL DEFAULT 'ACTIVE',
    context TEXT NOT NULL
, "last_fired_at" TEXT DEFAULT NULL, "automatic_backfill" BOOLEAN NOT NULL DEFAULT FALSE, "cron_timezone" TEXT DEFAULT NULL, "queue_name" TEXT DEFAULT NULL, "application_name" TEXT DEFAULT NULL, "object_name" TEXT DEFAULT NULL, "object_id" TEXT DEFAULT NULL, "queue_partition_key" TEXT DEFAULT NULL);
CREATE TABLE workflow_status (
    workflow_uuid TEXT PRIMARY KEY,
    status TEXT,
    name TEXT,
    authenticated_user TEXT,
    assumed_role TEXT,
    authenticated_roles TEXT,
    request TEXT,
    output TEXT,
    error TEXT,
    executor_id TEXT,
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    updated_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    application_version TEXT,
    application_id TEXT,
    class_name TEXT DEFAULT NULL,
    config_name TEXT DEFAULT NULL,
    recovery_attempts INTEGER DEFAULT 0,
    queue_name TEXT,
    workflow_timeout_ms INTEGER,
    workflow_deadline_epoch_ms INTEGER,
    inputs TEXT,
    started_at_epoch_ms INTEGER,
    deduplication_id TEXT,
    priority INTEGER NOT NULL DEFAULT 0
, queue_partition_key TEXT, forked_from TEXT, "owner_xid" TEXT DEFAULT NULL, "parent_workflow_id" TEXT DEFAULT NULL, "serialization" TEXT DEFAULT NULL, "delay_until_epoch_ms" BIGINT DEFAULT NULL, "was_forked_from" BOOLEAN NOT NULL DEFAULT FALSE, "rate_limited" BOOLEAN NOT NULL DEFAULT FALSE, "completed_at" BIGINT, "attributes" TEXT, "schedule_name" TEXT, "debounce_deadline_epoch_ms" BIGINT DEFAULT NULL, "is_debounced" BOOLEAN NOT NULL DEFAULT FALSE, "application_name" TEXT DEFAULT NULL, "creator_xid" TEXT DEFAULT NULL, "suspend_key" TEXT DEFAULT NULL, "archive_pending" BOOLEAN DEFAULT NULL, "result_waiter_ids" TEXT DEFAULT NULL, "object_name" TEXT DEFAULT NULL, "object_id" TEXT DEFAULT NULL);
INSERT INTO "workflow_status" VALUES('e838b2651abc8d1e:fbfe97ba-bf24-4a3b-9439-e5e17598b843','PENDING','job',NULL,NULL,NULL,NULL,NULL,NULL,'local',1798893600000,1798893600000,'queue-v1',NULL,NULL,NULL,1,'jobs',NULL,NULL,NULL,1798893600000,NULL,1,'repository 7000000001',NULL,'4879e82b-f723-4218-b1c3-57e5dd3310bf',NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'scopegate','d0b03e98-e601-43da-b415-c0e0b67edf24',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('b0225f5a6b6aa974:bdd3a1b4-d366-43dd-a3b6-d050e7cff4f6','ENQUEUED','job',NULL,NULL,NULL,NULL,NULL,NULL,NULL,1798893602000,1798893602000,'queue-v1',NULL,NULL,NULL,0,'jobs',NULL,NULL,NULL,NULL,NULL,1,'repository 7000000001',NULL,NULL,NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'scopegate','3d14189f-8d6f-4c58-885a-7bb0ef5b1ba0',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('7b3c5dbe9fa46c5f:b5e80bdb-449e-4975-b888-c6f1fe75b274','ENQUEUED','job',NULL,NULL,NULL,NULL,NULL,NULL,NULL,1798893602000,1798893602000,'queue-v1',NULL,NULL,NULL,0,'jobs',NULL,NULL,NULL,NULL,NULL,1,'repository 7000000001',NULL,NULL,NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'scopegate','bba2d464-a3fb-4c56-bb32-0a2bf0392477',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('94a992cbb142f9db:59670b82-b7db-4456-93c7-f8f184fe8bd3','ENQUEUED','job',NULL,NULL,NULL,NULL,NULL,NULL,NULL,1798893602000,1798893602000,'queue-v1',NULL,NULL,NULL,0,'jobs',NULL,NULL,NULL,NULL,NULL,2,'repository 7000000001',NULL,NULL,NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'scopegate','27c5a716-b368-475d-a56f-dc36d8a878f2',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('24d89420cd9958af:a9f3bb5e-8da7-45bd-9da8-ff5ccd3b5e02','ENQUEUED','job',NULL,NULL,NULL,NULL,NULL,NULL,NULL,1798893602000,1798893602000,'queue-v1',NULL,NULL,NULL,0,'jobs',NULL,NULL,NULL,NULL,NULL,1,'installation 7000000002',NULL,NULL,NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'scopegate','c72f785c-d54c-472e-b735-de0b536ea4d2',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('ae30110e0f229db2:0309e0c5-6295-49ab-b69b-2a0b99c4936b','ENQUEUED','job',NULL,NULL,NULL,NULL,NULL,NULL,NULL,1798893602000,1798893602000,'queue-v1',NULL,NULL,NULL,0,'jobs',NULL,NULL,NULL,NULL,NULL,1,'repository 7000000001',NULL,NULL,NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'scopegate','fe97d5a7-d6b3-41bf-86ea-29d8abe08266',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('9038a217574a0741:92b391ea-2a98-492e-badd-e18b2ba12a2d','ENQUEUED','job',NULL,NULL,NULL,NULL,NULL,NULL,NULL,1798893602000,1798893602000,'queue-v1',NULL,NULL,NULL,0,'jobs',NULL,NULL,NULL,NULL,NULL,1,'installation 7000000002',NULL,NULL,NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'scopegate','26eb3cb1-133d-4ba7-8647-2486dace2194',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('7689fabe338c763c:a998e8dd1465499bb5d092f918115902','ENQUEUED','job',NULL,NULL,NULL,NULL,NULL,NULL,NULL,1798893602000,1798893602000,'queue-v1',NULL,NULL,NULL,0,'jobs',NULL,NULL,NULL,NULL,NULL,2,'installation 0',NULL,NULL,NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'scopegate','3150da47-b4a6-4d81-ab17-7e9c614b00a8',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('17ec650b451a407d:6db1d9c8d527402fbda658210b2ac1d9','ENQUEUED','job',NULL,NULL,NULL,NULL,NULL,NULL,NULL,1798893602000,1798893602000,'queue-v1',NULL,NULL,NULL,0,'jobs',NULL,NULL,NULL,NULL,NULL,1,'repository 7000000001',NULL,NULL,NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'scopegate','02164372-1a19-4f41-b59d-3481c6086f06',NULL,NULL,NULL,NULL,NULL);
CREATE INDEX pulls_by_state ON pulls (repository, state);
CREATE INDEX pulls_by_source ON pulls (repository, source);
CREATE UNIQUE INDEX decisions_by_key ON decisions (repository, number, "key");
CREATE INDEX ledger_by_pull ON ledger (repository_id, number, position);
CREATE INDEX ledger_by_outcome ON ledger (repository_id, outcome, at);
CREATE TRIGGER no_update BEFORE UPDATE ON ledger BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER no_delete BEFORE DELETE ON ledger WHEN OLD.repository_id NOT IN (SELECT repository_id FROM erasures) BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE INDEX ix_dossiers_at ON dossiers (at);
CREATE INDEX courses_by_state ON courses (repository_id, state, waiting_since);
CREATE INDEX workflow_status_created_at_index ON workflow_status (created_at);
CREATE INDEX idx_workflow_topic ON notifications (destination_uuid, topic);
CREATE INDEX "idx_workflow_status_delayed" ON "workflow_status" ("delay_until_epoch_ms") WHERE status = 'DELAYED';
CREATE INDEX "idx_workflow_status_forked_from" ON "workflow_status" ("forked_from") WHERE "forked_from" IS NOT NULL;
CREATE INDEX "idx_workflow_status_parent_workflow_id" ON "workflow_status" ("parent_workflow_id") WHERE "parent_workflow_id" IS NOT NULL;
CREATE UNIQUE INDEX "uq_workflow_status_dedup_id" ON "workflow_status" ("queue_name", "deduplication_id") WHERE "deduplication_id" IS NOT NULL;
CREATE INDEX "idx_workflow_status_pending" ON "workflow_status" ("created_at") WHERE "status" = 'PENDING';
CREATE INDEX "idx_workflow_status_failed" ON "workflow_status" ("status", "created_at") WHERE "status" IN ('ERROR', 'CANCELLED', 'MAX_RECOVERY_ATTEMPTS_EXCEEDED');
CREATE INDEX "idx_workflow_status_rate_limited" ON "workflow_status" ("queue_name", "started_at_epoch_ms") WHERE "rate_limited" = TRUE;
CREATE INDEX "idx_workflow_status_completed_at" ON "workflow_status" ("completed_at") WHERE "completed_at" IS NOT NULL;
CREATE INDEX "idx_workflow_status_started_at" ON "workflow_status" ("started_at_epoch_ms") WHERE "started_at_epoch_ms" IS NOT NULL;
CREATE INDEX "idx_workflow_status_schedule_name" ON "workflow_status" ("schedule_name") WHERE "schedule_name" IS NOT NULL;
CREATE UNIQUE INDEX "uq_application_versions_owner_version"
    ON application_versions ("application_name", "version_name")
    WHERE "application_name" IS NOT NULL;
CREATE UNIQUE INDEX "uq_application_versions_unclaimed_version"
    ON application_versions ("version_name")
    WHERE "application_name" IS NULL;
CREATE INDEX idx_workflow_input_retention
    ON workflow_input (retention_timestamp);
CREATE INDEX idx_workflow_output_retention
    ON workflow_output (retention_timestamp);
CREATE INDEX idx_operation_outputs_retention
    ON operation_outputs (retention_timestamp);
CREATE INDEX "idx_workflow_status_in_flight_v2" ON "workflow_status" ("queue_name", "status", "priority", "created_at", "application_name") WHERE "status" IN ('ENQUEUED', 'PENDING');
CREATE INDEX "idx_workflow_status_partition_dequeue_v3" ON "workflow_status" ("queue_name", "status", "queue_partition_key", "priority", "created_at", "workflow_uuid", "application_name") WHERE "status" IN ('ENQUEUED', 'PENDING') AND "queue_partition_key" IS NOT NULL;
CREATE INDEX "idx_operation_outputs_completed_at_function_name_v2" ON "operation_outputs" ("completed_at_epoch_ms", "function_name", "application_name");
CREATE INDEX "idx_application_versions_timestamp" ON "application_versions" ("version_timestamp" DESC);
CREATE INDEX "idx_application_versions_owner_timestamp" ON "application_versions" ("application_name", "version_timestamp" DESC);
CREATE INDEX "idx_workflow_status_suspended" ON "workflow_status" ("delay_until_epoch_ms") WHERE "status" = 'SUSPENDED';
CREATE INDEX "idx_workflow_status_deadline_v2" ON "workflow_status" ("workflow_deadline_epoch_ms") WHERE "status" IN ('ENQUEUED', 'PENDING', 'DELAYED', 'SUSPENDED') AND "workflow_deadline_epoch_ms" IS NOT NULL;
CREATE INDEX "idx_external_objects_store_created_at" ON "external_objects" ("store_id", "created_at");
CREATE INDEX "idx_workflow_status_archive_pending" ON "workflow_status" ("application_name", "completed_at", "workflow_uuid") WHERE "archive_pending" IS TRUE;
CREATE INDEX "idx_workflow_status_object" ON "workflow_status" ("object_name", "created_at", "application_name") WHERE "object_name" IS NOT NULL;
CREATE INDEX "idx_workflow_status_object_id" ON "workflow_status" ("object_id", "created_at", "application_name") WHERE "object_id" IS NOT NULL;
COMMIT;
