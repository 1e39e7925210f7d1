"""Each case is some files, in which «old|new» marks the change. The lines that end in `!` are the stale uses."""

import re

import pytest

STOPS = {
    "python keyword through a module": """
        # shop/text.py
        def fold(text, «lang|locale»=None): pass
        # shop/page.py
        import shop.text
        from shop import text as words
        from shop.text import fold as flat
        shop.text.fold("a", lang=1) !
        words.fold("a", lang=1) !
        flat("a", lang=1) !
        flat("a", 1)
        """,
    "python keyword-only": """
        # text.py
        def fold(text, «|*, »lang): pass
        fold("a", "en") !
        fold("a", lang="en")
        """,
    "python receivers": """
        # cart.py
        class Cart:
            def «total|sum»(self): pass
        class Sale(Cart):
            def show(self):
                return self.total() !
        def load() -> "Sale | None": pass
        # page.py
        from cart import Cart, load
        class Page:
            def __init__(self, cart: Cart):
                self.cart = cart
            def show(self):
                self.cart.total() !
                made = Cart()
                made.total() !
                load().total() !
        """,
    "python user who never imports the class": """
        # cart.py
        class Cart:
            def total(self«|, tax»): pass
        # store.py
        from cart import Cart
        def load() -> Cart: pass
        # tests/test_page.py
        def test_page():
            from store import load
            assert load().total() !
        """,
    "python constructor": """
        # cart.py
        class Cart:
            def __init__(self«|, owner»): pass
        class Sale(Cart): pass
        class Gift(Cart):
            def __init__(self):
                super().__init__() !
                Cart.__init__(self) !
        Sale() !
        Gift()
        """,
    "python moved and re-signed": """
        # text.py
        «def fold(text): return text.lower().strip().replace("a", "b").replace("c", "d")|from words import fold»
        # words.py
        «X = 1|def fold(text, lang): return text.lower().strip().replace("a", "b").replace("c", "d")»
        # page.py
        from text import fold
        fold("a") !
        """,
    "typescript": """
        # cart.ts
        export class Cart { total(«|tax: number») {} }
        export default function load(«|id: string»): Cart { return new Cart(); }
        export enum Code { A«, B|» }
        # index.ts
        export * from './cart';
        # page.ts
        import open from './cart';
        import * as shop from './index';
        import { Cart, Code } from './index';
        class Page {
          constructor(private cart: Cart) {}
          show() {
            this.cart.total(); !
            new shop.Cart().total(); !
            open(); !
            return Code.B; !
          }
        }
        """,
    "javascript": """
        # cart.js
        export class Cart { «total|sum»() {} }
        # page.js
        import { Cart } from './cart.js';
        new Cart().total(); !
        """,
    "go": """
        # go.mod
        module example.com/shop
        # cart/cart.go
        package cart
        type Cart struct{}
        type Sale struct{ *Cart }
        func New(«|owner string») (*Sale, error) { return nil, nil }
        # cart/total.go
        package cart
        func (c *Cart) «Total|Sum»() int { return 1 }
        # main.go
        package main
        import "example.com/shop/cart"
        func main() {
            sale, _ := cart.New() !
            sale.Total() !
        }
        """,
    "rust": """
        # Cargo.toml
        [package]
        name = "shop"
        # src/cart.rs
        pub struct Cart;
        pub trait Priced { fn price(&self«|, tax: u8»); }
        impl Cart {
            pub fn new() -> Result<Self, ()> { Ok(Cart) }
            pub fn total(&self«|, tax: u8») {}
        }
        pub fn «load|open»() {}
        # src/lib.rs
        mod cart;
        use cart::{Cart, Priced};
        struct Gift;
        impl Priced for Gift {
            fn price(&self) {} !
        }
        fn show() {
            let made = Cart::new().unwrap();
            made.total(); !
            Cart::total(&made); !
            Cart::total(&made, 1);
            crate::cart::load(); !
        }
        """,
    "java": """
        # shop/Cart.java
        package shop;
        public class Cart {
            public Cart(«|String owner») {}
            public int total(int tax) { return 1; }
            «public int total() { return 2; }|»
            public void «clear|empty»() {}
            public static void «reset|restart»() {}
        }
        # web/Sale.java
        package web;
        import shop.Cart;
        import static shop.Cart.reset;
        class Sale extends Cart {
            @Override public void clear() {} !
            void show(Cart cart) {
                cart.total(); !
                cart.total(1);
                total(); !
                new Cart(); !
            }
        }
        """,
    "kotlin": """
        # shop/Cart.kt
        package shop
        class Cart(val id: Int«|, val owner: String») {
            fun total(«tax|rate»: Int = 0, done: () -> Unit) {}
        }
        # shop/Page.kt
        package shop
        fun show(cart: Cart) {
            cart.total(tax = 1) { } !
            cart.total { }
            Cart(1) !
        }
        """,
    "scala": """
        # Cart.scala
        class Cart(id: Int«|, owner: String»)
        # Page.scala
        class Page {
          def show(): Cart = new Cart(1) !
        }
        """,
    "csharp": """
        # Cart.cs
        namespace Shop;
        public interface ICart { int Total(«|int tax»); }
        public class Cart : IDisposable { public Cart(«|int id») {} }
        public static class Carts { public static void Clear(this ICart cart«|, bool all») {} }
        # Page.cs
        using Shop;
        namespace Web;
        public class Page(ICart cart)
        {
            void Show()
            {
                cart.Total(); !
                cart?.Total(); !
                var made = new Cart(); !
                Carts.Clear(cart); !
                Carts.Clear(cart, true);
                cart.Clear(); !
            }
        }
        """,
    "php": """
        # Cart.php
        <?php
        namespace Shop;
        class Cart {
            function __construct(«|$id») {}
            function «total|sum»() {}
            static function of($a«, $b|») {}
        }
        # Page.php
        <?php
        namespace Web;
        use Shop\\Cart;
        class Page {
            function __construct(private Cart $cart) {}
            function show(Cart $other) {
                $this->cart->total(); !
                $other->total(); !
                new \\Shop\\Cart(); !
                Cart::of(1, 2);
            }
        }
        """,
    "ruby": """
        # lib/cart.rb
        class Cart
          def initialize(id«|, owner:»); end
          def «total|sum»; end
          def add(item«|, options»); end
        end
        # lib/page.rb
        class Page
          def show
            @cart = Cart.new(1) !
            @cart.total !
            @cart.add(1, gift: true)
            @cart.add(1) !
          end
        end
        """,
    "swift": """
        # Cart.swift
        struct Cart {
            func total(«with|at» tax: Int) {}
        }
        # Page.swift
        func show(cart: Cart) {
            cart.total(with: 1) !
        }
        """,
    "c": """
        # cart.h
        int total(int net«|, int tax»);
        # page.c
        #include "cart.h"
        int show(void) {
            return total(1); !
        }
        """,
    "c++": """
        # cart.hpp
        class Cart { public: int «total|sum»(); };
        # page.cpp
        #include "cart.hpp"
        int show(Cart& cart) {
            return cart.total(); !
        }
        """,
}

WARNINGS = {
    "python heir with a metaclass": """
        # cart.py
        class Cart:
            def __init__(self«|, tax»): pass
        class Sale(Cart, metaclass=Injected): pass
        Sale() !
        """,
    "python receiver narrowed to a subtype": """
        # cart.py
        class Cart:
            def total(self«, tax|»): pass
        class Sale(Cart):
            def total(self, tax=0): pass
        def show(cart: Cart):
            if isinstance(cart, Sale):
                cart.total(1) !
        """,
    "ruby class with a prepended module": """
        # cart.rb
        class Cart
          prepend Library::Taxed
          def total«|(tax)»; end
        end
        Cart.new.total !
        """,
    "c# struct, which needs no constructor": """
        # Price.cs
        struct Price { public Price(«|int cents») {} }
        class Cart { object total = new Price(); } !
        """,
    "python base from a library comes first": """
        # cart.py
        from library import Model
        class Priced:
            def total(self«|, tax»): pass
        class Cart(Model, Priced): pass
        Cart().total() !
        """,
    "python method that an assignment replaces": """
        # cart.py
        class Cart:
            def __init__(self):
                self.total = partial(self.total, 1)
            def total(self«|, tax»): pass
        Cart().total() !
        """,
    "python function patched by its path": """
        # cart.py
        def total(«|tax»): pass
        # check.py
        import cart
        @patch("cart.total")
        def run(mock):
            cart.total() !
        """,
    "typescript generic parameter, which may be void": """
        # event.ts
        class Signal<T> { fire(«|value: T») {} }
        const done = new Signal<void>();
        done.fire(); !
        """,
    "typescript tag": """
        # sql.ts
        function sql(parts: any, value«?|»: any) {}
        sql`a${1}`; !
        """,
    "typescript file that is not checked": """
        # cart.ts
        // @ts-nocheck
        function total(«tax: number|») {}
        total(1); !
        """,
    "javascript members put on the prototype": """
        # cart.js
        class Cart {
          size = 1;
          «total() {}|»
        }
        Object.assign(Cart.prototype, priced);
        new Cart().total(); !
        """,
    "javascript method that is probed": """
        # cart.js
        class Cart {
          size = 1;
          «total() {}|»
        }
        const cart = new Cart();
        cart.total?.(); !
        if (cart.total) cart.total(); !
        """,
    "rust method that an option has too": """
        # cart.rs
        struct Cart;
        impl Cart { fn take(&self«|, count: u8») {} }
        fn clear(mut cart: Option<Cart>) { cart.take(); } !
        """,
    "rust conditional parameter": """
        # cart.rs
        fn total(a: u8«|, #[cfg(unix)] b: u8») {}
        fn show() { total(1); } !
        """,
    "go file that is never built": """
        # cart.go
        package shop
        func total(«|tax int») {}
        # old.go
        //go:build ignore

        package shop
        func show() { total() } !
        """,
    "an unknown receiver": """
        # cart.py
        class Cart:
            def «net_total|net_sum»(self): pass
        # page.py
        def show(cart):
            return cart.net_total() !
        """,
    "a decorator": """
        # text.py
        @inject
        def fold(text«|, db»): pass
        fold("a") !
        """,
    "an unknown base": """
        # cart.py
        from orm import Model
        class Cart(Model):
            def «total|sum»(self): pass
        Cart().total() !
        """,
    "__getattr__": """
        # cart.py
        class Cart:
            def __getattr__(self, name): pass
            def «total|sum»(self): pass
        Cart().total() !
        """,
    "a test that expects the failure": """
        # text.py
        def fold(text«|, lang»): pass
        with pytest.raises(TypeError):
            fold("a") !
        """,
    "a probe": """
        # cart.py
        class Cart:
            def «total|sum»(self): pass
        def show(cart: Cart):
            return hasattr(cart, "total") and cart.total() !
        """,
    "a misread caller": """
        # text.py
        def fold(text«|, lang»): pass
        def show():
            fold("a") !
            return 1 +* 2 ?
        """,
    "javascript's missing argument": """
        # text.js
        export function fold(«|lang, »text) {}
        fold('a'); !
        """,
    "method_missing": """
        # cart.rb
        class Cart
          def method_missing(name); end
          def «total|sum»; end
        end
        Cart.new.total !
        """,
    "a partial class": """
        # Cart.cs
        partial class Cart { public int «Total|Sum»() => 1; }
        # Page.cs
        class Page { int Show(Cart cart) => cart.Total(); } !
        """,
    "scala's conversions": """
        # Cart.scala
        class Cart {
          def total(a: Int«|, b: Int»): Int = 1
        }
        # Page.scala
        class Page(cart: Cart) {
          def show(): Int = cart.total(1) !
        }
        """,
    "a function with a declared type": """
        # text.ts
        const fold: Folder = (text«, lang|») => text;
        fold('a', 'en'); !
        """,
    "swift's own initializer": """
        # Cart.swift
        struct Cart {
            let id: Int
            «init(id: Int) { self.id = id }|»
        }
        extension Cart { init(text: String) { id = 1 } }
        let cart = Cart(id: 1) !
        """,
    "lombok": """
        # Cart.java
        «|@Getter »class Cart { int total; «int getTotal() { return total; }|» }
        # Page.java
        class Page { int show(Cart cart) { return cart.getTotal(); } } !
        """,
    "a macro in an impl": """
        # lib.rs
        struct Cart;
        impl Cart { «fn total(&self) {}|getter!(total);» }
        fn show(cart: Cart) { cart.total(); } !
        """,
}

PASSES = {
    "typescript void parameter": """
        # cart.ts
        function total(«|options: Options | void») {}
        total();
        """,
    "c# optional attribute, and params by name": """
        # Cart.cs
        class Cart {
          int Total(«|[Optional] int tax») => 1;
          int Add(«|params »int[] items) => Total() + Add(items: null);
        }
        """,
    "kotlin closure after vararg": """
        # Cart.kt
        fun each(«|vararg »items: Int, action: () -> Unit) = 1
        fun show() {
            each(1) { }
        }
        """,
    "ruby class with its own new": """
        # cart.rb
        class Cart
          def self.new(a) = super(a«|, 1»)
          def initialize(a«|, b»); end
        end
        Cart.new(1)
        """,
    "a use that never fitted": """
        # text.py
        def fold(text«|, lang»): pass
        fold()
        fold(*words)
        """,
    "a local of the same name": """
        # text.py
        «def fold(text): pass|»
        def show(fold):
            return fold("a"), [fold for fold in ()]
        """,
    "a builtin takes over": """
        # go.mod
        module shop
        # a.go
        package shop
        «func min(a, b int) int { return a }|»
        var least = min(1, 2)
        """,
    "an import takes over": """
        # text.py
        «def fold(text): pass|from unidecode import fold»
        fold("a")
        # page.py
        import text
        text.fold("a")
        """,
    "a method moves to the base": """
        # cart.py
        class Base:
            «pass|def total(self): return 2»
        class Cart(Base):
            «def total(self): return 1|pass»
        Cart().total()
        """,
    "a method moves to the subclasses": """
        # cart.py
        class Cart:
            «def total(self): pass|»
            def show(self): return self.total()
        class Sale(Cart):
            def total(self): return 1
        """,
    "a field is set in the constructor": """
        # cart.py
        class Cart:
            «total = 0|»
            def __init__(self): self.total = 0
        Cart().total
        """,
    "a field moves to a parameter": """
        # cart.ts
        class Cart {
          «private db: Db;|»
          constructor(«|private »db: Db) {}
          load() { return this.db; }
        }
        """,
    "a library's namesake": """
        # cart.py
        class Cart:
            def «get|find»(self, key): pass
        def show(options): return options.get("a")
        """,
    "another class fits an unknown receiver": """
        # cart.py
        class Cart:
            def «net_total|net_sum»(self): pass
        class Bill:
            def net_total(self): return 1
        def show(thing): return thing.net_total()
        """,
    "another package's class": """
        # a/Cart.java
        package a;
        public class Cart { public void «total|sum»() {} }
        # b/Page.java
        package b;
        import vendor.Cart;
        class Page { void show(Cart cart) { cart.total(); } }
        """,
    "a class becomes kotlin": """
        # a/Cart.java
        package a;
        «public class Cart { public int getTotal() { return 1; } }|»
        # a/Cart.kt
        package a
        «|class Cart(val total: Int)»
        # a/Page.java
        package a;
        class Page { int show(Cart cart) { return cart.getTotal(); } }
        """,
    "a method becomes an extension": """
        # Cart.cs
        class Cart { «public int Total() => 1;|» }
        # Carts.cs
        static class Carts { «|public static int Total(this Cart cart) => 2;» }
        # Page.cs
        class Page { int Show(Cart cart) => cart.Total(); }
        """,
    "a method moves to another part": """
        # Cart.cs
        partial class Cart { «public int Total() => 1;|» }
        # Cart.Sums.cs
        partial class Cart { «|public int Total() => 1;» }
        # Page.cs
        class Page { int Show(Cart cart) => cart.Total(); }
        """,
    "a method moves to a trait": """
        # lib.rs
        struct Cart;
        impl Cart { «fn total(&self) {}|» }
        «|trait Priced { fn total(&self) { todo!() } } impl<T> Priced for T {}»
        fn show(cart: Cart) { cart.total(); }
        """,
    "go moves within a package": """
        # go.mod
        module shop
        # a.go
        package shop
        type Cart struct{}
        «func (c Cart) Total() {}|»
        «func load(a int) {}|»
        func show(c Cart) { c.Total(); load(pair()) }
        # b.go
        package shop
        «|func (c Cart) Total() {}»
        «|func load(a, b int) {}»
        """,
    "a ruby method becomes a delegation": """
        # cart.rb
        class Cart
          «def total; end|delegate :total, to: :bill»
        end
        Cart.new.total
        """,
    "a ruby class is reopened": """
        # lib/cart.rb
        class Cart
          «def total; end|»
          def show = total
        end
        # lib/sums.rb
        class Cart
          «|def total; end»
        end
        """,
    "a record takes over": """
        # Cart.java
        «class Cart { Cart(int net) {} int net() { return 1; } }|record Cart(int net) {}»
        # Page.java
        class Page { int show() { return new Cart(1).net(); } }
        """,
    "the import is broken too": """
        # text.py
        def «fold|flatten»(text): pass
        # page.py
        from .text import fold
        fold("a")
        """,
    "an import takes over in a package": """
        # Clock.kt
        package shop
        «class Instant|import kotlin.time.Instant»
        fun now(): Instant = TODO()
        """,
    "php ignores case": """
        # Cart.php
        <?php
        class Cart { function «getURL|getUrl»() {} }
        function show(Cart $cart) { return $cart->getURL(); }
        """,
    "a function imports a namesake": """
        # text.py
        def fold(text«|, lang»): pass
        def show():
            from unidecode import fold
            return fold("a")
        """,
    "a subclass assigns the field": """
        # cart.py
        class Cart:
            «total = 0|»
            def show(self): return self.total
        class Sale(Cart):
            def __init__(self): self.total = 1
        """,
    "a value becomes a module": """
        # shop/__init__.py
        «rates = {}|»
        # shop/rates.py
        «|TAX = 1»
        # page.py
        import shop.rates
        print(shop.rates)
        """,
    "a method hides a function": """
        # cart.hpp
        int total(int net«|, int tax»);
        class Cart { int total(int net); int show(); };
        # cart.cpp
        #include "cart.hpp"
        int Cart::show() { return total(1); }
        """,
    "go's method expression": """
        # go.mod
        module shop
        # a.go
        package shop
        type Cart struct{}
        func (c Cart) Total(«tax int|») {}
        func show(c Cart) { Cart.Total(c«, 1|») }
        """,
    "a companion's apply": """
        # Cart.scala
        case class Cart(id: Int«|, owner: String»)
        object Cart { «|def apply(id: Int): Cart = null» }
        # Page.scala
        class Page { def show(): Cart = Cart(1) }
        """,
    "a type is its own base": """
        # cart.py
        class Cart(Sale):
            def total(self«|, tax=1, *more»): pass
            «def size(self): pass|»
        class Sale(Cart): pass
        def show():
            a = b.next()
            b = a.next()
            return a.size()
        """,
}


def judged(repo, case):
    """The rule's findings, and the places that the case marks."""
    _, *parts = re.split(r"(?m)^# (\S+)\n", re.sub(r"(?m)^ {8}", "", case))
    files = dict(zip(parts[::2], parts[1::2], strict=True))
    lines = ((path, *each) for path, text in files.items() for each in enumerate(text.split("\n"), 1))
    marked = {(path, number) for path, number, line in lines if line.endswith(" !")}
    before, after = (
        {path: re.sub(r"«(.*?)\|(.*?)»", side, text.replace(" !\n", "\n")) for path, text in files.items()}
        for side in (r"\1", r"\2")
    )
    return repo.base(before).change(after).findings("broken-caller"), marked


def uses(findings):
    return {(each.path, each.line) for finding in findings for each in finding.evidence[1:]}


@pytest.mark.parametrize("name", STOPS)
def test_a_use_that_certainly_no_longer_fits_blocks(repo, name):
    findings, marked = judged(repo, STOPS[name])
    assert uses(findings) == marked
    assert [finding.symbol for finding in findings if not finding.blocks] == []


@pytest.mark.parametrize("name", WARNINGS)
def test_a_use_that_something_unseen_may_take_warns(repo, name):
    findings, marked = judged(repo, WARNINGS[name])
    assert uses(findings) == marked
    assert not any(finding.blocks for finding in findings)


@pytest.mark.parametrize("name", PASSES)
def test_a_use_that_still_fits_passes(repo, name):
    assert judged(repo, PASSES[name])[0] == []
