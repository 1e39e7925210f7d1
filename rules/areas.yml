# Where mistakes cost the most. Dependencies are compared in code: scopegate/checks/dependencies.py.
rules:
  - id: sensitive-area
    level: warn
    subject: auth
    message: This is auth code.
    words: [
      auth, authn, authz, authenticate, authentication, authenticator, authorize, authorise, authorizer,
      authorization, authorisation, oauth, oidc, saml, sso, jwt, jwks, csrf, login, logout, signin, password,
      passwords, passkey, passkeys, webauthn, mfa, 2fa, totp, rbac, acl, permissions, credentials,
    ]
    kinds: [source, config]
    paths:
      - '**'
      - '!*.{css,scss,sass,less}'
      - '!*.{stories,examples}.*'
      - '!**/{i18n,l10n,lang,locale,locales,icons,.github}/**'
      - '!**/{package.json,tsconfig*.json,pyproject.toml,Cargo.toml,go.mod}'
    examples:
      match:
        - shop/auth/session.py
        - src/AuthProvider.tsx
        - src/OAuth2Client.java
        - app/controllers/sign_in_controller.rb
        - internal/AUTHZ/policy.go
        - config/oidc.yml
        - server/2fa.js
      ignore:
        - AUTHORS
        - src/author.py
        - src/tokenizer.py
        - src/oid.c
        - static/app-3e2fa9.js
        - src/session.py
        - src/config.py
        - src/logging.py
        - docs/auth.md
        - tests/auth/test_login.py
        - examples/oauth/server.ts
        - web/login.css
        - packages/sso/package.json
        - web/locales/de/auth.json

  - id: sensitive-area
    level: warn
    subject: billing
    message: This is billing code.
    words: [billing, payment, payments, invoice, invoices, invoicing, refund, refunds, payout, payouts, stripe, paypal, braintree, adyen]
    kinds: [source, config]
    paths:
      - '**'
      - '!*.{css,scss,sass,less}'
      - '!*.{stories,examples}.*'
      - '!**/{i18n,l10n,lang,locale,locales,icons,.github}/**'
      - '!**/{package.json,tsconfig*.json,pyproject.toml,Cargo.toml,go.mod}'
    examples:
      match: [shop/billing/charge.py, src/StripeWebhook.ts, app/models/invoice.rb]
      ignore: [src/billboard.ts, src/git/checkout.rs, src/subscriptions.ts, src/payload.py, docs/billing.md, billing/Cargo.toml, web/invoice.scss]

  - id: sensitive-area
    level: warn
    subject: migrations
    message: This changes the database's schema or its migrations.
    kinds: [source, config, other]
    paths:
      - '**/{migrations,*_migrations,db/migrate,db/migration,db/changelog,alembic/versions}/**'
      - '!**/{codemod,codemods}/**'
      - '{**/drizzle/*.sql,schema.prisma,**/db/schema.rb,**/db/structure.sql}'
    examples:
      match: [shop/migrations/0002_price.py, db/migrate/20260101_add_users.rb, prisma/schema.prisma]
      ignore: [docs/migrations/v2.md, codemod/migrations/v2.ts, src/migrate_settings.py, tests/migrations/test_price.py]

  - id: sensitive-area
    level: warn
    subject: infrastructure
    message: This changes how the product is built into images or deployed.
    kinds: [source, config, other]
    paths:
      - '{Dockerfile,Dockerfile.*,*.Dockerfile,Containerfile,docker-compose*.y*ml,compose.y*ml,Procfile}'
      - '{*.tf,*.tfvars,*.bicep,terragrunt.hcl,Pulumi*.yaml,cdk.json,kustomization.yaml,nginx.conf}'
      - '{serverless.yml,fly.toml,render.yaml,vercel.json,netlify.toml,wrangler.toml,wrangler.json*}'
      - '/{infra,infrastructure,deploy,terraform,ansible}/'
      - '{k8s,kubernetes,helm,charts}/**/*.{yml,yaml,tpl}'
      - '!*.{py,ts,js,go,rs,java,kt,rb,cs}'
      - '/infra/**'
      - '!**/.devcontainer/'
    examples:
      match: [Dockerfile, api/Dockerfile.prod, docker-compose.prod.yml, cloud/main.tf, infra/stack.ts, charts/web/values.yaml]
      ignore: [src/infrastructure/repository.py, src/dockerfile.rs, web/charts/Bar.tsx, .devcontainer/Dockerfile, infra/README.md]

  - id: sensitive-area
    level: warn
    subject: CI
    message: This changes what runs in CI.
    paths:
      - '/.{github/workflows,github/actions,circleci,buildkite,gitlab/ci,woodpecker}/'
      - '/{.gitlab-ci.yml,.travis.yml,.drone.yml,azure-pipelines*.yml,bitbucket-pipelines.yml,cloudbuild.yaml,Jenkinsfile}'
      - '!*.md'
    examples:
      match: [.github/workflows/test.yml, .github/actions/test/action.yml, .gitlab-ci.yml, Jenkinsfile]
      ignore: [.github/ISSUE_TEMPLATE/bug.yml, .github/workflows/README.md, src/workflows/order.py]
