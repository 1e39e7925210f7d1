# Secrets that a file gives away. Tokens are known by their format: scopegate/model/credentials/formats.py.
# In examples, <<36>> stands for 36 random letters and digits, so that no scanner takes this file for a leak.
rules:
  - id: secret
    level: forbid
    subject: private key
    message: This adds a private key.
    contains: '(?s)(?:-----BEGIN [A-Z0-9 ]*PRIVATE KEY[A-Z ]*-----|PuTTY-User-Key-File).{0,200}?(?:[A-Za-z0-9+/]{56}|\n[A-Za-z0-9+/]{32})'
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
    subject: Kubernetes secret
    message: This Kubernetes Secret holds a value, and base64 does not protect it.
    remedy: If it is private, remove it from every commit of the branch and replace it.
    paths: ['*.{yml,yaml}']
    kinds: [config]
    contains: '^kind: *["'']?Secret\b'
    added: '^ +[\w.-]+: *["'']?(?:[A-Za-z0-9+/]{10,}={1,2}|[A-Za-z0-9+]{20,})["'']?$'
    unless: ': *["'']?(?:[a-z0-9]+|(?:[A-Z]?[a-z]{2,})+|Y2hhbmdlbWU=|cGFzc3dvcmQ=)["'']?$'  # names, `changeme`, `password`
    net: true
    examples:
      path: deploy/db.yaml
      match: ["kind: Secret\ndata:\n  db: <<22>>==", "kind: Secret\ndata:\n  db: '<<32>>'"]
      ignore:
        - "kind: SealedSecret\nspec:\n  db: <<22>>=="
        - "kind: Secret\nmetadata:\n  name: databasecredentials2024"
        - "kind: Secret\ndata:\n  db: {{ .Values.password | b64enc }}"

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
