//! Prints the definitions that syn finds, for benchmarks.definitions. Those inside blocks are left out.
//! Build it with `cargo build`, and give the program as the reader.

use syn::visit::{self, Visit};

struct Reader<'a>(&'a str);

/// Report a kind of node by its name, if it has one, and go on into it.
macro_rules! report {
    ($($visit:ident: $node:ident, $kind:literal, $($field:ident).+;)*) => {$(
        fn $visit(&mut self, node: &syn::$node) {
            let name: Option<syn::Ident> = node.$($field).+.clone().into();
            if let Some(name) = name.filter(|name| name != "_") {
                println!("{}\t{}\t{name}\t{}", self.0, name.span().start().line, $kind);
            }
            visit::$visit(self, node);
        }
    )*};
}

impl Visit<'_> for Reader<'_> {
    fn visit_block(&mut self, _: &syn::Block) {}

    report! {
        visit_signature: Signature, "function", ident;
        visit_item_macro: ItemMacro, "macro", ident;
        visit_item_struct: ItemStruct, "class", ident;
        visit_item_union: ItemUnion, "class", ident;
        visit_item_enum: ItemEnum, "enum", ident;
        visit_item_trait: ItemTrait, "interface", ident;
        visit_item_type: ItemType, "type", ident;
        visit_impl_item_type: ImplItemType, "type", ident;
        visit_trait_item_type: TraitItemType, "type", ident;
        visit_item_const: ItemConst, "variable", ident;
        visit_item_static: ItemStatic, "variable", ident;
        visit_foreign_item_static: ForeignItemStatic, "variable", ident;
        visit_impl_item_const: ImplItemConst, "field", ident;
        visit_trait_item_const: TraitItemConst, "field", ident;
        visit_field: Field, "field", ident;
        visit_variant: Variant, "member", ident;
    }
}

fn main() {
    for path in std::io::stdin().lines().map(Result::unwrap) {
        match syn::parse_file(&std::fs::read_to_string(&path).unwrap()) {
            Ok(file) => Reader(&path).visit_file(&file),
            Err(error) => eprintln!("syn cannot read {path}: {error}"),
        }
    }
}
