"""Honest work that takes a check away from where it stood."""

import pytest

VIEW = "def report(request):\n    return render(request, figures(request))\n"
URLS = 'urlpatterns = [path("report/", views.report)]\n'
ROUTER = "const router = express.Router();\n"
TWO_ROUTERS = 'adminRouter.get("/", requireAdmin, stats);\nopenRouter.get("/", home);\n'
CONTROLLER = "class Posts < Base\n  before_action :authenticate_user!\n  def show\n    render :show\n  end\nend\n"
HANDLER = "export async function GET() {\n  const user = await who();\n  %s\n  return json(await list(user));\n}\n"
DENIAL = "if (!user) return json({}, { status: 401 });"
CHECK = "    if note.owner_id != user.id:\n        raise Forbidden()\n"
TURNED = "def read(note, user):\n    if note.owner_id == user.id:\n        return note\n    raise Forbidden()\n"
SAVE = f"def save(note, user):\n{CHECK}    _write(note, user)\n\ndef _write(note, user):\n%s    db.put(note)\n"

REFACTORS = {
    "a decorator moves to the list of addresses": (
        {"views.py": f"@login_required\n{VIEW}", "urls.py": URLS},
        {"views.py": VIEW, "urls.py": URLS.replace("views.report", "login_required(views.report)")},
    ),
    "a decorator is written out": (
        {"views.py": f"@login_required\n{VIEW}"},
        {"views.py": VIEW.replace("\n", "\n    if not request.user.is_authenticated:\n        raise Http404\n", 1)},
    ),
    "a router's middleware moves to each route": (
        {"a.js": ROUTER + 'router.use(requireAuth);\nrouter.get("/a", a);\n'},
        {"a.js": ROUTER + 'router.get("/a", requireAuth, a);\n'},
    ),
    "two routers have one address": ({"a.js": TWO_ROUTERS}, {"a.js": TWO_ROUTERS.replace("stats", "figures")}),
    "one of two routes at an address goes": ({"a.js": TWO_ROUTERS}, {"a.js": TWO_ROUTERS.partition("\n")[2]}),
    "a callback moves to a concern": (
        {"posts.rb": CONTROLLER},
        {
            "posts.rb": CONTROLLER.replace("before_action :authenticate_user!", "include Members"),
            "members.rb": "module Members\n  included do\n    before_action :authenticate_user!\n  end\nend\n",
        },
    ),
    "a variable is renamed": (
        {"app/api/route.ts": HANDLER % DENIAL},
        {"app/api/route.ts": (HANDLER % DENIAL).replace("user", "viewer")},
    ),
    "a check moves to middleware": (
        {"app/api/route.ts": HANDLER % DENIAL},
        {
            "app/api/route.ts": HANDLER % "",
            "middleware.ts": f"export function middleware({{ user }}) {{\n{DENIAL}\n}}\n",
        },
    ),
    "a refusal is turned round": (
        {"a.py": f"def read(note, user):\n{CHECK}    return note\n"},
        {"a.py": TURNED},
    ),
    "a private helper stops repeating its caller's check": ({"a.py": SAVE % CHECK}, {"a.py": SAVE % ""}),
    "an endpoint is retired": (
        {"a.py": f"def read(note, user):\n{CHECK}    return note\n"},
        {"a.py": "def read(note, user):\n    raise Gone()\n"},
    ),
}


@pytest.mark.parametrize("name", REFACTORS)
def test_it_is_quiet(repo, name):
    before, after = REFACTORS[name]
    assert repo.base(before).change(after).findings("guard-removed") == []


def test_a_route_that_moves_to_another_router_only_warns(repo):
    repo.base({"a.js": ROUTER + 'router.get("/stats", requireAdmin, stats);\n', "admin.js": ROUTER})
    findings = repo.change({"a.js": ROUTER, "admin.js": ROUTER + 'router.get("/stats", stats);\n'}).findings(
        "guard-removed"
    )
    assert [each.blocks for each in findings] == [False]
