// Prints the definitions that go/ast finds, for benchmarks.definitions. Those inside functions are left out.
package main

import (
	"bufio"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"log"
	"os"
)

// embedded gives the name of an embedded field, which is that of its type.
func embedded(kind ast.Expr) *ast.Ident {
	switch kind := kind.(type) {
	case *ast.StarExpr:
		return embedded(kind.X)
	case *ast.IndexExpr:
		return embedded(kind.X)
	case *ast.IndexListExpr:
		return embedded(kind.X)
	case *ast.SelectorExpr:
		return kind.Sel
	}
	return kind.(*ast.Ident)
}

func main() {
	files := token.NewFileSet()
	report := func(kind string, names ...*ast.Ident) {
		for _, name := range names {
			if at := files.PositionFor(name.Pos(), false); name.Name != "_" {
				fmt.Printf("%s\t%d\t%s\t%s\n", at.Filename, at.Line, name.Name, kind)
			}
		}
	}
	visit := func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			report("function", node.Name)
			return false
		case *ast.FuncLit:
			return false
		case *ast.TypeSpec:
			report("type", node.Name)
		case *ast.ValueSpec:
			report("variable", node.Names...)
		case *ast.InterfaceType:
			for _, method := range node.Methods.List {
				report("method", method.Names...)
			}
		case *ast.StructType:
			for _, field := range node.Fields.List {
				if report("field", field.Names...); field.Names == nil {
					report("field", embedded(field.Type))
				}
			}
		}
		return true
	}
	for paths := bufio.NewScanner(os.Stdin); paths.Scan(); {
		file, err := parser.ParseFile(files, paths.Text(), nil, 0)
		if err != nil {
			log.Fatal(err)
		}
		ast.Inspect(file, visit)
	}
}
