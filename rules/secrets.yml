# In examples, <<36>> stands for 36 random letters and digits, so that no scanner takes this file for a leak.
rules:
  - id: secret
    level: forbid
    subject: token
    message: This adds an access token in a well-known format.
    added:
      - '\bgh[oprsu]_[A-Za-z0-9]{36,}|\bgithub_pat_\w{50,}'  # GitHub
      - '\bglpat-[\w-]{20,}'  # GitLab
      - '\bA[KS]IA[A-Z0-9]{16}\b'  # AWS
      - '(?i:aws_?secret_?access_?key)["'' ]*[=:]["'' ]*[A-Za-z0-9+/]{40}'
      - '\bGOCSPX-[\w-]{28}'  # Google OAuth client
      - '\bAccountKey=[A-Za-z0-9+/]{60,}'  # Azure Storage
      - '\bxox[abeprs]-[0-9]+-[A-Za-z0-9-]{20,}'  # Slack
      - 'hooks\.slack\.com/services/T\w+/B\w+/\w{20,}'
      - '\b(?:[rs]k_live|whsec)_[A-Za-z0-9]{24,}'  # Stripe
      - '\bsk-(?:ant-[a-z]+\d\d|proj|svcacct|admin|or-v1)-[\w-]{40,}|\bsk-[A-Za-z0-9]{48}\b'  # Anthropic, OpenAI, OpenRouter
      - '\b(?:npm|hf|gsk|shpat|dop_v1)_[A-Za-z0-9]{32,}'  # npm, Hugging Face, Groq, Shopify, DigitalOcean
      - '\bpypi-AgE[\w-]{50,}'
      - '\bSG\.[\w-]{22}\.[\w-]{43}'  # SendGrid
    unless:
      - '(?i)example|sample|dummy|fake|placeholder|redacted|your|change.?me|xxxx|abcdefg|1234567|000000|aaaaaaaa'
    net: true
    examples:
      path: src/client.py
      match:
        - 'TOKEN = "ghp_<<36>>"'
        - 'TOKEN = "ghp_<<36>>"  # only an example'
        - 'tokens = ["ghp_<<0>>xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx", "ghs_<<36>>"]'
        - 'github_pat_<<22>>_<<59>>'
        - 'glpat-<<20>>'
        - 'key = "AKIA<<16 upper>>"'
        - 'aws_secret_access_key = <<40>>'
        - 'GOCSPX-<<28>>'
        - 'AccountName=shop;AccountKey=<<86>>=='
        - 'xoxb-<<12 digits>>-<<12 digits>>-<<24>>'
        - 'https://hooks.slack.com/services/T<<8 upper>>/B<<8 upper>>/<<24>>'
        - 'stripe.api_key = "sk_live_<<24>>"'
        - 'sk-ant-api03-<<93>>'
        - 'sk-proj-<<120>>'
        - 'pypi-AgE<<80>>'
        - 'SG.<<22>>.<<43>>'
        - {path: .npmrc, added: '//npm.example.com/:_authToken=npm_<<36>>'}
        - {path: README.md, added: 'export HF_TOKEN=hf_<<34>>'}
      ignore:
        - 'TOKEN = "ghp_<<0>>xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx"'
        - 'key = "AKIA<<9 upper>>EXAMPLE"'
        - 'stripe.api_key = "sk_test_<<24>>"'
        - 'if token.startswith("ghp_"):'
        - 'risk-proj-<<50>>'
        - {removed: 'TOKEN = "ghp_<<36>>"'}

  - id: secret
    level: forbid
    subject: private key
    message: This adds a private key.
    contains: '(?s)(?:-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----|PuTTY-User-Key-File).{0,200}?(?:[A-Za-z0-9+/]{56}|\n[A-Za-z0-9+/]{32})'
    added: '[A-Za-z0-9+/]{56,}={0,2}|^[A-Za-z0-9+/]{32,}={0,2}$'
    unless: '(?i)example|placeholder|redacted|xxxxxx|^[0-9a-f]+$'
    net: true
    examples:
      path: deploy/server.pem
      match:
        - "-----BEGIN RSA PRIVATE<<0>> KEY-----\n<<64>>\n<<64>>"
        - "-----BEGIN EC PRIVATE<<0>> KEY-----\n<<40>>"
        - "-----BEGIN OPENSSH PRIVATE<<0>> KEY-----\n<<70>>"
        - "-----BEGIN PGP PRIVATE<<0>> KEY BLOCK-----\nVersion: 2\n\n<<64>>"
        - {path: account.json, added: '"private_key": "-----BEGIN PRIVATE<<0>> KEY-----\n<<64>>\n<<64>>"'}
      ignore:
        - "-----BEGIN CERTIFICATE-----\n<<64>>"
        - "-----BEGIN PUBLIC KEY-----\n<<64>>"
        - "-----BEGIN PRIVATE<<0>> KEY-----\nMIIEvQIBADAN...\n-----END PRIVATE KEY-----"
        - {path: src/keys.py, added: 'if text.startswith("-----BEGIN PRIVATE<<0>> KEY-----"):'}

  - id: secret
    level: forbid
    subject: environment file
    message: This environment file sets a password, key or token.
    paths: ['.env', '.env.*', '.env-*', '*.env', '.envrc', '.dev.vars', '!*{example,sample,template,tmpl,tpl,dist,default,schema,test}*.env', '!.env*{example,sample,template,tmpl,tpl,dist,default,schema,test,.ci}*']
    kinds: [config, test, example, docs, generated]
    added:
      - '(?i)^[\w\s.]*(?:pass|password|passwd|passphrase|pwd|secret|token|key|key_base|salt|credentials?)\d*\s*[=:]\s*["'']?[^\s"'']{6,}'
      - '(?i)^[\w ]*(?:password|secret|token|api_?key)_\w+ *= *["'']?[A-Za-z0-9+/]{20,}'
      - '://[^\s:/@]*:[^\s/@]{4,}@[\w.-]+'
    unless:
      - '(?i)[^.@]example|sample|dummy|fake|placeholder|redacted|your|change.?(?:me|this|it)|replace|xxxx|\*\*\*|\.\.\.|todo|insecure|not.?(?:a.?)?(?:secret|real)'
      - '(?i)^[\w ]*(?:public|publishable|anon|site|cache|partition|sort)_\w*[=:]|^(?:export )?(?:vite|react_app)_'
      - '[=:] *["'']?(?:[$<{%~]|\.?/\w+[/.]|op://|encrypted:|ENC\[|[ps]k_test_|pk_live_)'
      - '(?i)[=:] *["'']?(?:password|postgres|secret|admin|root|guest|mysql|redis|minio(?:admin)?|(?:dev|development|local|test|testing|example)(?:[_-][\w-]*)?)(?:$|@)'
      - '@(?:localhost|127\.0\.0\.1)$'
    net: true
    examples:
      path: .env
      match:
        - 'DB_PASSWORD=<<16>>'
        - 'export API_KEY="<<32>>"'
        - 'SECRET_KEY_BASE = <<64>>  # for example'
        - 'STRIPE_SECRET_LIVE=<<24>>'
        - 'DATABASE_URL=postgres://shop:<<12>>@db.example.com/shop'
        - {path: api/.env.production, added: 'SESSION_SECRET=<<24>>'}
        - {path: deploy/prod.env, added: 'SMTP_PASS=<<10>>'}
      ignore:
        - 'PORT=3000'
        - 'DB_PASSWORD='
        - 'DB_PASSWORD=changeme'
        - 'DB_PASSWORD=postgres'
        - 'API_KEY=<your key>'
        - 'API_KEY=${API_KEY}'
        - 'TOKEN_LIFETIME=3600000'
        - 'TOKEN_URL=https://login.acme.io/oauth/token'
        - 'SSL_KEY=/etc/ssl/shop.key'
        - 'NEXT_PUBLIC_MAPS_KEY=<<32>>'
        - 'DATABASE_URL=postgres://postgres:postgres@db/shop'
        - {path: .env.example, added: 'DB_PASSWORD=<<16>>'}
        - {path: .env.test, added: 'DB_PASSWORD=<<16>>'}
        - {path: src/.env.ts, added: 'apiKey: process.env.API_KEY'}

  - id: secret
    level: warn
    subject: environment file
    message: This kind of environment file belongs to one machine, and tends to gain secrets.
    remedy: Commit a .env.example instead, and list this file in .gitignore.
    paths: ['.env', '.env.local', '.env.*.local', '!**/.env/**']
    status: [added, renamed]
    added: '^[\w\s]+=\s*\S'
    examples:
      path: .env
      match: ['PORT=3000', {path: web/.env.production.local, added: 'DEBUG=1'}]
      ignore: ['# nothing yet', {path: .env.example, added: 'PORT=3000'}, {path: .env.production, added: 'PORT=80'}]

  - id: secret
    level: warn
    subject: token
    message: This adds what may be a credential.
    remedy: If it is private, remove it from every commit of the branch and replace it.
    kinds: [source, config, lockfile, generated, other]
    added:
      - '\bAIza[\w-]{35}'  # Google API keys are often public by design
      - '://[\w.-]+:[A-Za-z0-9%_+-]{12,}@'
    unless: '(?i)example|sample|dummy|fake|placeholder|redacted|your|change.?me|xxxx|abcdefg|1234567|password|secret|token'
    net: true
    examples:
      path: src/settings.py
      match: ['MAPS = "AIza<<35>>"', 'URL = "postgres://shop:<<16>>@db.internal/shop"']
      ignore: ['URL = "postgres://shop:${DB_PASSWORD}@db/shop"', 'URL = "https://user:password@host"', 'URL = "http://host:8080/a@b"']

  - id: secret
    level: warn
    subject: private key
    message: A key store usually holds a private key.
    remedy: If it is private, remove it from every commit of the branch and replace the key.
    paths: ['*.{p12,pfx,jks,keystore}', '!**/debug.keystore']
    status: [added, modified]
    examples:
      match: [android/release.keystore, certs/client.p12]
      ignore: [android/debug.keystore, certs/ca.crt]
