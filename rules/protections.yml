rules:
  - id: guard-removed
    level: warn
    message: This stops the check of a TLS certificate.
    remedy: Keep the check, and trust the certificate or its authority instead.
    kinds: [source, config]
    status: [modified]
    added:
      - '\b(?:verify|verify_ssl|ssl_verify|verify_certs|verify_peer|check_hostname|rejectUnauthorized|strictSSL|CURLOPT_SSL_VERIFYPEER)["'']? ?(?:=>|[=:,]) ?[Ff]alse\b'
      - '\bInsecureSkipVerify ?[:=] +true|danger_accept_invalid_certs\(true|NODE_TLS_REJECT_UNAUTHORIZED["''\]]* ?[=:] ?["'']?0'
      - '[=:>] ?(?:ssl\.CERT_NONE|OpenSSL::SSL::VERIFY_NONE)\b|\b_create_unverified_context\b|\bDangerousAcceptAnyServerCertificateValidator\b'
    net: true
    examples:
      path: src/a.py
      match:
        - {removed: 'get(url)', added: 'get(url, verify=False)'}
        - {removed: 'pass', added: 'context.verify_mode = ssl.CERT_NONE'}
        - {path: src/a.ts, removed: 'new Agent()', added: 'new Agent({ rejectUnauthorized: false })'}
        - {path: a.go, removed: 'tls.Config{}', added: 'tls.Config{InsecureSkipVerify: true}'}
        - {path: lib/a.rb, removed: 'start', added: 'http.verify_mode = OpenSSL::SSL::VERIFY_NONE'}
        - {path: src/a.php, removed: '[]', added: "['verify' => false]"}
      ignore:
        - {removed: 'get(url)', added: 'get(url, verify=settings.VERIFY)'}
        - {removed: 'get(a, verify=False)', added: 'get(b, verify=False)'}
        - {removed: 'pass', added: 'needs_verify = False'}
        - {path: tests/test_a.py, removed: 'get(url)', added: 'get(url, verify=False)'}

  - id: guard-removed
    level: warn
    message: This lets in any origin or host, or turns off HTTPS or a cookie's protection.
    remedy: Keep the protection, and list only the origins or hosts that need access.
    kinds: [source, config]
    status: [modified]
    added:
      - '(?:Access-Control-Allow-Origin|\bALLOWED_HOSTS|\b(?:allow_|allowed|Allowed|Allow)?[oO]rigins?)["''\]]* ?(?:=>|[=:,(])? ?\[?["'']\*["'']'
      - '\bCORS_(?:ALLOW_ALL_ORIGINS|ORIGIN_ALLOW_ALL) = True|\.AllowAnyOrigin\('
      - '\b(?:force_ssl|SECURE_SSL_REDIRECT|_?[A-Z]+_COOKIE_(?:SECURE|HTTPONLY)|[hH]ttp_?[oO]nly)["'']? ?(?:=>|[=:]) ?[Ff]alse\b'
    net: true
    examples:
      path: src/settings.py
      match:
        - {removed: 'ALLOWED_HOSTS = hosts', added: 'ALLOWED_HOSTS = ["*"]'}
        - {removed: 'allow_origins=known,', added: 'allow_origins=["*"],'}
        - {removed: 'pass', added: 'response["Access-Control-Allow-Origin"] = "*"'}
        - {removed: 'SESSION_COOKIE_SECURE = True', added: 'SESSION_COOKIE_SECURE = False'}
        - {path: src/a.ts, removed: 'cors()', added: "cors({ origin: '*' })"}
        - {path: src/a.ts, removed: 'httpOnly: true,', added: 'httpOnly: false,'}
        - {path: config/a.rb, removed: 'config.force_ssl = true', added: 'config.force_ssl = false'}
      ignore:
        - {removed: 'pass', added: 'if origin == "*":'}
        - {removed: 'pass', added: 'ALLOWED_HOSTS = ["shop.example"]'}
