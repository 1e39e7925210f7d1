import pytest

CART, TAX, TOOLS, MAIN = "Shop.Core/Carts/Cart.cs", "Shop.Core/Tax.cs", "Shop.Core/Tools.cs", "Shop.Web/Main.cs"
WEB = "Shop.Web/Shop.Web.csproj"


def project(items=""):
    return f'\ufeff<Project Sdk="Microsoft.NET.Sdk"><ItemGroup>{items}</ItemGroup></Project>\n'


TO_CORE = r'<ProjectReference Include="..\Shop.Core\Shop.Core.csproj" />'
SHOP = {
    "Shop.Core/Shop.Core.csproj": project(),
    WEB: project(TO_CORE),
    CART: "namespace Shop.Carts;\n\npublic record Cart(int Id)\n{\n    public class Line {}\n}\n",
    TAX: "namespace Shop\n{\n    public class Tax {}\n    public class AuditedAttribute {}\n}\n",
    TOOLS: "namespace Shop { namespace Tools { static class Texts { public static int Fold<T>(this T t) => 1; } } }\n",
}


@pytest.mark.parametrize(
    ("code", "files"),
    [
        ("using Shop.Carts;\r\nclass Main { Cart cart; }", {CART}),
        ("class Main { Cart cart; Line line; }", set()),
        ("namespace Shop.Web;\nclass Main { List<Tax> all; }", {TAX}),
        ("namespace Shop.Web;\nclass Main { object a = new Carts.Cart.Line(); }", {CART}),
        ("namespace Shop { using Tools; class Main { int a = b.Fold(); } }", {TOOLS}),
        ("class Main { int a = b.Fold(); object c = global::Shop.Tax.Of(1); }", {TAX}),
        ("using static Shop.Tools.Texts;\nusing Basket = Shop.Carts.Cart;", {TOOLS, CART}),
        ("using Shop;\n[Audited] class Main {}", {TAX}),
        ("using Shop;\nclass Main { int Tax { get; set; } int M() => Tax + x.Tax; }", set()),
        ("using Shop;\nclass Main { Tax Tax { get; set; } }", {TAX}),
        ('using Shop;\n#region Tax\nclass Main { string a = @"\\""\nTax x" + """\n" Tax x"""; /* Tax x */ }', set()),
    ],
)
def test_names_lead_to_their_files(imports, code, files):
    assert imports(SHOP | {MAIN: code}).get(MAIN, set()) == files


@pytest.mark.parametrize(
    "opening",
    [
        {"Shop.Web/Usings.cs": "global using Shop;\n"},
        {WEB: project(TO_CORE + '<Using Include="Shop" />')},
        {"Directory.Build.props": project('<Using Include="Shop" />')},
    ],
)
def test_a_global_directive_serves_its_project(imports, opening):
    assert imports(SHOP | opening | {MAIN: "class Main { Tax tax; }"})[MAIN] == {TAX}


def test_a_global_directive_serves_no_other_project(imports):
    assert MAIN not in imports(SHOP | {"Shop.Core/Usings.cs": "global using Shop;", MAIN: "class Main { Tax tax; }"})


def test_only_projects_that_are_referred_to_are_seen(imports):
    user = "namespace Shop;\nclass User { Tax tax; }"
    found = imports(
        SHOP
        | {"Far/Far.csproj": project(f'<ProjectReference Include="../{WEB}" />'), "Far/User.cs": user}
        | {"Apart/Apart.csproj": project(), "Apart/User.cs": user}
        | {"Twin/Twin.csproj": project(), "Twin/Tax.cs": SHOP[TAX]}
        | {"Bad/Bad.csproj": "<Project", "Bad/User.cs": "namespace Shop.Carts;\nclass User { Cart cart; }"}
    )
    assert found == {"Far/User.cs": {TAX}, "Bad/User.cs": {CART}}


USED = SHOP | {MAIN: "using System;\nusing Shop.Carts;\n\nclass Main {}\n"}


@pytest.mark.parametrize(
    "directive", ["using Shop.Carts;", "using static Shop.Carts.Cart;", "using C = Shop.Carts.Cart;"]
)
def test_a_directive_of_what_is_gone_blocks(blocked, directive):
    assert blocked(SHOP | {MAIN: f"using System;\n{directive}\n"}, {CART: None}) == {(MAIN, 2)}


@pytest.mark.parametrize(
    ("base", "change"),
    [
        ({}, {"Shop.Core/Model.cs": "namespace Shop.Carts.Old;\n"}),
        ({}, {"Shop.Core/Cart.fs": "namespace Shop.Carts\n"}),
        ({}, {WEB: project(TO_CORE + '<PackageReference Include="Carts" />')}),
        ({WEB: project(TO_CORE + '<PackageReference Include="Shop.Extras" />')}, {}),
        ({WEB: project(TO_CORE + '<Compile Remove="Main.cs" />')}, {}),
        ({"Shop.Core/Carts/View.razor": "<p/>\n"}, {}),
        ({MAIN: "#if OLD\nusing Shop.Carts;\n#endif\n"}, {}),
    ],
    ids=["lives on", "to F#", "to a package", "shared with a package", "not compiled", "in Razor", "conditional"],
)
def test_a_namespace_that_may_be_elsewhere_does_not_block(blocked, base, change):
    assert not blocked(USED | base, {CART: None} | change)


def test_an_unknown_namespace_may_be_generated(blocked):
    assert not blocked(SHOP, {MAIN: "using Shop.Protos;\n"})
