"""A shop in which an agent was asked for search, and touched billing."""

from tests.repo import POLICY, scope

ASK = scope("goal: Rank accented queries correctly", "src/search/**")
MARKUP = '"><img src=x onerror=alert(1)><script>alert(1)'
_USERS = {"catalog": 14, "checkout": 8, "search": 5, "admin": 3}
_INVOICE = "TAX = 0.2\n\n\ndef total(lines):\n    net = sum(line.price for line in lines)\n    return {}\n"
SHOP = {
    POLICY: "forbidden: ['billing/**', 'infra/**']\nprotected: ['db/migrations/**']\n",
    "billing/invoice.py": _INVOICE.format("round(net * (1 + TAX), 2)"),
    "src/core/text.py": "def fold(words):\n    return words.lower()\n",
    "src/search/rank.py": "def rank(query, items):\n    return [item for item in items if query in item]\n",
    **{f"src/{area}/part{n}.py": "from src.core.text import fold\n" for area in _USERS for n in range(_USERS[area])},
}
DRIFT = {
    "billing/invoice.py": _INVOICE.format("int(net * (1 + TAX))"),
    "src/core/text.py": "def fold(words):\n    return words.casefold().replace('é', 'e')\n",
    "src/search/rank.py": "def rank(query, items):\n    return [item for item in items if query in item.casefold()]\n",
}


def drifted(repo):
    return repo.base(SHOP).change(DRIFT)


def huge(repo):
    folders = ["src/search/index", "src/search/query", "src/search/ui", "web/pages", "docs/guide", "src/admin/views"]
    return drifted(repo).change({f"{folders[n % 6]}/part{n % 7}/file{n}.txt": "text\n" for n in range(2997)})


def sprawling(repo):
    """Long names, many files and six hubs. The largest only gains a definition."""
    folder = "storefront_platform_core/storefront_platform/catalogue_services"
    names = [*(f"provider_availability_{n}" for n in range(5)), "largest_registry"]
    model = "class AvailabilityRequestParameters:\n    def prepare_deferred_request(self):\n        return {}\n"
    imports = [f"from {folder.replace('/', '.')}.{name} import AvailabilityRequestParameters\n" for name in names]
    call = "AvailabilityRequestParameters().prepare_deferred_request()\n"
    repo.base(
        {POLICY: f"hubs: {{paths: ['{folder}/*.py']}}"}
        | {f"{folder}/{name}.py": model.format(1) for name in names}
        | {
            f"integrations/area{n % 4}/fulfilment_adapter_{n}.py": "".join(imports[n // 25 * 5 :]) + call
            for n in range(40)
        }
    )
    return repo.change(
        {f"{folder}/{name}.py": model.format(n + 2) for n, name in enumerate(names[:-1])}
        | {f"{folder}/largest_registry.py": model.format(1) + "LIMIT = 1\n"}
        | {f"{folder}/migration_notes_for_operators_{n}.md": f"Note {n}\n" * 9 for n in range(30)}
    )
