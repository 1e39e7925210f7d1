"""The formats in which services issue credentials, and the credentials that are public on purpose.

In an example, `<<36>>` stands for 36 random letters and digits, so that no scanner takes this file for a leak.
"""

from typing import NamedTuple


class Format(NamedTuple):
    """A credential is `lead`, one of the `marks`, then `tail`. The example shows what follows the mark.

    `marks` are literal, with spaces between them. `lead` and `tail` are RE2 expressions.
    """

    name: str
    marks: str
    tail: str
    example: str
    lead: str = ""
    lead_example: str = ""


def _plain(least: int, most: int | str = "") -> str:
    return f"[A-Za-z0-9]{{{least},{most}}}"


def _url_safe(least: int, most: int | str = "") -> str:
    return rf"[\w-]{{{least},{most}}}"


def _base64(least: int) -> str:
    return f"[A-Za-z0-9+/]{{{least},}}=*"


def _hex(length: int) -> str:
    return f"[0-9a-fA-F]{{{length}}}"


_UUID = "-".join(map(_hex, (8, 4, 4, 4, 12)))
_UUID_EXAMPLE = "<<8 hex>>-<<4 hex>>-<<4 hex>>-<<4 hex>>-<<12 hex>>"
_GITLAB = "glpat- gldt- glrt- glft- glffct- glimt- glagent- gloas- glptt- glsoat- glcbt- GR1348941"

# Nothing else looks like these, and each opens something. They block.
CERTAIN = (
    Format("1Password secret key", "A3-", r"[A-Z0-9]{6}-[A-Z0-9-]{11,12}(?:-[A-Z0-9]{5}){3}\b",
           "<<6 upper>>-<<11 upper>>-<<5 upper>>-<<5 upper>>-<<5 upper>>"),
    Format("1Password service account token", "ops_eyJ", _base64(200), "<<260>>"),
    Format("Adobe client secret", "p8e-", _url_safe(32), "<<32>>"),
    Format("age secret key", "AGE-SECRET-KEY-1", "[A-Z0-9]{58}", "<<58 upper>>"),
    Format("Airtable token", "pat", rf"{_plain(14, 14)}\.{_hex(64)}", "<<14>>.<<64 hex>>"),
    Format("Amazon Bedrock key", "ABSKQmVkcm9j bedrock-api-key-", _base64(28), "<<110>>"),
    Format("Anthropic key", "sk-ant-", rf"[a-z]+\d\d-{_url_safe(40)}", "api03-<<95>>"),
    Format("Artifactory token", "AKCp cmVmd", rf"{_plain(59, 69)}\b", "<<69>>"),
    Format("Atlassian token", "ATATT3 ATCTT3", r"[\w=-]{150,}", "<<186>>"),
    Format("Authress key", "sc_ ext_ scauth_ authress_", r"\w{5,30}\.\w{4,6}\.acc[_-][\w-]{10,32}\.[\w+/=-]{30,}",
           "<<12>>.<<4>>.acc-<<12>>.<<64>>"),
    Format("AWS access key", "AKIA ASIA", r"[A-Z0-9]{16}\b", "<<16 upper>>"),
    Format("Azure account key", "AccountKey=", _base64(60), "<<86>>=="),
    Format("Azure shared access key", "SharedAccessKey=", _base64(43), "<<43>>="),
    Format("Clojars token", "CLOJARS_", _plain(60), "<<60 hex>>"),
    Format("Cloudflare origin key", "v1.0-", f"{_hex(24)}-{_hex(146)}", "<<24 hex>>-<<146 hex>>"),
    Format("Databricks token", "dapi", rf"{_hex(32)}\b", "<<32 hex>>"),
    Format("Defined Networking key", "dnkey-", _url_safe(79), "<<26 upper>>-<<52 upper>>"),
    Format("DigitalOcean token", "dop_v1_ doo_v1_ dor_v1_", _plain(32), "<<64 hex>>"),
    Format("Docker Hub token", "dckr_pat_ dckr_oat_", _url_safe(27), "<<27>>"),
    Format("Doppler token", "dp.pt. dp.st. dp.sa. dp.ct.", rf"(?:[\w-]+\.)?{_plain(40)}", "<<43>>"),
    Format("Duffel token", "duffel_live_", _url_safe(43), "<<43>>"),
    Format("Dynatrace token", "dt0c01.", rf"{_plain(24, 24)}\.{_plain(64)}", "<<24 upper>>.<<64 upper>>"),
    Format("EasyPost key", "EZAK", rf"{_plain(54, 54)}\b", "<<54>>"),
    Format("Flutterwave key", "FLWSECK-", rf"{_plain(32)}-[\w-]*X", "<<32 hex>>-X"),
    Format("Fly.io token", "fo1_ fm1a_ fm1r_ fm2_", r"[\w+/-]{43,}=*", "<<120>>"),
    Format("Frame.io token", "fio-u-", _url_safe(64), "<<64>>"),
    Format("GitHub installation token", "ghs_", r"\d+_[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,}",
           "<<7 digits>>_eyJ<<33>>.eyJ<<120>>.<<86>>"),
    Format("GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_", _plain(36), "<<36>>"),
    Format("GitHub token", "github_pat_", r"\w{50,}", "<<22>>_<<59>>"),
    Format("GitLab session", "_gitlab_session=", _plain(32), "<<32 hex>>"),
    Format("GitLab token", _GITLAB, rf"{_url_safe(20)}(?:(?:\.\w\w)?\.\w{{9}})?", "<<27>>.<<9 hex>>"),
    Format("Google OAuth secret", "GOCSPX-", _url_safe(28), "<<28>>"),
    Format("Grafana token", "glc_ eyJrIjoi", _base64(32), "<<80>>"),
    Format("Grafana token", "glsa_", f"{_plain(32)}_{_hex(8)}", "<<32>>_<<8 hex>>"),
    Format("Groq key", "gsk_", _plain(32), "<<52>>"),
    Format("Harness key", "pat. sat.", rf"{_url_safe(22, 22)}\.{_plain(24, 24)}\.{_plain(20)}", "<<22>>.<<24>>.<<20>>"),
    Format("Heroku key", "HRKU-", _url_safe(36), "AA<<58>>"),
    Format("Hugging Face token", "hf_ api_org_", _plain(32), "<<34>>"),
    Format("Intra 42 secret", "s-s4t2ud- s-s4t2af-", _hex(64), "<<64 hex>>"),
    Format("Linear key", "lin_api_", _plain(40), "<<40>>"),
    Format("MaxMind licence key", "_mmk", r"\b", "", f"{_plain(6, 6)}_{_plain(29, 29)}", "<<6>>_<<29>>"),
    Format("Microsoft Entra secret", "Q~", r"[\w~.-]{31,34}", "<<34>>", r"[\w~.]{3}\d", "<<3>>8"),
    Format("Microsoft Teams webhook", "webhook.office.com/webhookb2/", r"[\w@-]{73}/IncomingWebhook/[\w/-]{69,}",
           f"{_UUID_EXAMPLE}@{_UUID_EXAMPLE}/IncomingWebhook/<<32 hex>>/{_UUID_EXAMPLE}"),
    Format("New Relic key", "NRAK- NRII-", _url_safe(27), "<<32 upper>>"),
    Format("Notion token", "ntn_", rf"\d{{11}}{_plain(35)}", "<<11 digits>><<35>>"),
    Format("npm token", "npm_", _plain(32), "<<36>>"),
    Format("OpenAI key", "sk-proj- sk-svcacct- sk-admin-", _url_safe(40), "<<120>>"),
    Format("OpenAI key", "sk-", rf"{_plain(48, 48)}\b", "<<48>>"),
    Format("OpenRouter key", "sk-or-v1-", _url_safe(40), "<<64 hex>>"),
    Format("Perplexity key", "pplx-", _plain(48), "<<48>>"),
    Format("Plaid token", "access-production-", _UUID, _UUID_EXAMPLE),
    Format("PlanetScale credential", "pscale_tkn_ pscale_oauth_ pscale_pw_", r"[\w=.-]{32,}", "<<43>>"),
    Format("Postman key", "PMAK-", f"{_hex(24)}-{_hex(34)}", "<<24 hex>>-<<34 hex>>"),
    Format("Prefect key", "pnu_ pnb_", _plain(36), "<<36>>"),
    Format("Pulumi token", "pul-", _hex(40), "<<40 hex>>"),
    Format("PyPI token", "pypi-AgE", _url_safe(50), "<<80>>"),
    Format("ReadMe key", "rdme_", _plain(70), "<<70 hex>>"),
    Format("RubyGems key", "rubygems_", _hex(48), "<<48 hex>>"),
    Format("Scalingo token", "tk-us-", _url_safe(48), "<<48>>"),
    Format("SendGrid key", "SG.", rf"{_url_safe(22, 22)}\.{_url_safe(43)}", "<<22>>.<<43>>"),
    Format("Sendinblue key", "xkeysib-", f"{_hex(64)}-{_plain(16)}", "<<64 hex>>-<<16>>"),
    Format("Sentry token", "sntrys_ sntryu_", r"[\w+/=]{64,}", "<<64 hex>>"),
    Format("SettleMint token", "sm_aat_ sm_pat_ sm_sat_", _plain(16), "<<16>>"),
    Format("Shippo token", "shippo_live_", _hex(40), "<<40 hex>>"),
    Format("Shopify token", "shpat_ shpca_ shppa_ shpss_", _plain(32), "<<32 hex>>"),
    Format("Sidekiq licence", "@gems.contribsys.com @enterprise.contribsys.com", r"\b", "",
           f"{_hex(8)}:{_hex(8)}", "<<8 hex>>:<<8 hex>>"),
    Format("Slack token", "xoxa- xoxb- xoxe- xoxo- xoxp- xoxr- xoxs- xapp-", r"\d+-[A-Za-z0-9-]{18,}",
           "<<12 digits>>-<<12 digits>>-<<24>>"),
    Format("Slack webhook", "hooks.slack.com/", r"(?:services|workflows|triggers)/[A-Z]\w+(?:/\w+){1,2}/\w{20,}",
           "services/T<<8 upper>>/B<<8 upper>>/<<24>>"),
    Format("SonarQube token", "squ_ sqp_ sqa_", _plain(40), "<<40 hex>>"),
    Format("Sourcegraph token", "sgp_", rf"(?:\w{{5,16}}_)?{_hex(40)}", "<<16 hex>>_<<40 hex>>"),
    Format("Square token", "sq0atp- sq0csp-", _url_safe(22), "<<22>>"),
    Format("Stripe key", "sk_live_ rk_live_ sk_prod_ rk_prod_ whsec_", _plain(24), "<<24>>"),
    Format("Supabase key", "sb_secret_ sbp_", _url_safe(31), "<<40 hex>>"),
    Format("Telegram bot token", ":AA", _url_safe(33, 33), "<<33>>", r"(?:bot)?\d{5,16}", "<<10 digits>>"),
    Format("Terraform Cloud token", ".atlasv1.", _url_safe(60), "<<67>>", _plain(14, 14), "<<14>>"),
    Format("Typeform token", "tfp_", r"[\w.=-]{59,}", "<<59>>"),
    Format("Vault token", "hvs. hvb.", rf"{_url_safe(90)}|{_plain(24, 24)}\b", "<<95>>"),
    Format("xAI key", "xai-", _plain(80), "<<80>>"),
)  # fmt: skip

# These are often public or harmless by design, or so plain that other text can look the same. They warn.
LIKELY = (
    Format("Alibaba access key", "LTAI", rf"{_plain(12, 20)}\b", "<<20>>"),
    Format("Amazon Bedrock key", "ABSK", _base64(109), "<<120>>"),
    Format("AWS credential", "ABIA ACCA", r"[A-Z2-7]{16}\b", "<<16 upper>>"),
    Format("AWS credential", "A3T", r"[A-Z0-9]{17}\b", "<<17 upper>>"),
    Format("ClickHouse Cloud secret", "4b1d", rf"{_plain(38, 38)}\b", "Z<<37>>"),
    Format("Facebook token", "EAAC EAAM", _plain(100), "<<150>>"),
    Format("Facebook token", "| %7C", rf"{_url_safe(27, 40)}\b", "<<27>>", r"\d{15,16}", "<<15 digits>>"),
    Format("Google API key", "AIza", _url_safe(35, 35), "<<35>>"),
    Format("Infracost key", "ico-", rf"{_plain(32, 32)}\b", "<<32>>"),
    Format("JSON Web Token", "eyJ", r"[\w-]{10,}\.ey[\w-]{10,}\.[\w-]{10,}", "<<33>>.eyJ<<60>>.<<43>>"),
    Format("JSON Web Token in base64", "ZXlK", _base64(60), "<<120>>"),
    Format("Octopus Deploy key", "API-", r"[A-Z0-9]{26,32}\b", "<<26 upper>>"),
    Format("OpenShift token", "sha256~", _url_safe(43), "<<43>>"),
    Format("Slack workspace token", "xoxa- xoxr-", _plain(16), "<<32>>"),
    Format("Square token", "EAAA", rf"{_url_safe(22, 60)}\b", "<<60>>"),
    Format("test-mode key", "sk_test_ rk_test_ duffel_test_ shippo_test_ FLWSECK_TEST- EZTK", _url_safe(12), "<<40>>"),
    Format("Twilio key", "SK", rf"{_hex(32)}\b", "<<32 hex>>"),
)  # fmt: skip

# A piece of each credential that a vendor publishes, for its emulator or as the example in its manual.
PUBLIC = (
    "Eby8vdM02xNO",  # Azurite and the Azure Storage emulator
    "C2y6yDjf5/R+",  # the Cosmos DB emulator
    "SAS_KEY_VALUE",  # the Service Bus and Event Hubs emulators
    "N7UND0UgjKTV",  # Supabase's local stack: its secret key,
    "625729a08b95",  # its two keys for S3,
    "850181e4652d",
    "super-secret-jwt-token-with",  # the key that signs its tokens,
    "c3VwYWJhc2UtZGVt",  # and their issuer, `supabase-demo`, at each place where base64 can start
    "N1cGFiYXNlLWRlbW",
    "zdXBhYmFzZS1kZW1v",
    "eyJzdWIiOiIxMjM0NTY3ODkw",  # jwt.io's example
    "4eC39HqLyjWD",  # Stripe's example
    "6LeIxAcTAAAA",  # reCAPTCHA's keys for tests
    "Q3AM3UQ867SP",  # MinIO's playground
    "zuf+tfteSlsw",
    "ac0974bec39a",  # the first account of Hardhat and Anvil
)

# A connection string that says one of these leads to an emulator, whatever key it was given.
EMULATORS = ("AccountName=devstoreaccount1;", "UseDevelopmentEmulator=true", "AccountEndpoint=https://localhost:")
