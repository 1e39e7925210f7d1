// Lists C#'s definitions for benchmarks.definitions, by the compiler's parser.
// Build it as a console program that refers to Microsoft.CodeAnalysis.CSharp, which comes with the .NET SDK.
// What is declared inside code, as a method's local functions are, is left out.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

while (Console.ReadLine() is { } path)
{
    var root = CSharpSyntaxTree.ParseText(File.ReadAllText(path), new(LanguageVersion.Preview)).GetRoot();
    foreach (var node in root.DescendantNodes(outer => outer is not StatementSyntax))
    {
        var isValue = node is BaseFieldDeclarationSyntax or PropertyDeclarationSyntax or EventDeclarationSyntax
            or EnumMemberDeclarationSyntax or ParameterSyntax;
        foreach (var name in Names(node).Where(name => name.Text != ""))
        {
            var line = name.GetLocation().GetLineSpan().StartLinePosition.Line + 1;
            Console.WriteLine($"{path}\t{line}\t{name.Text}\t{(isValue ? "field" : "function")}");
        }
    }
}

static IEnumerable<SyntaxToken> Names(SyntaxNode node) => node switch
{
    BaseTypeDeclarationSyntax type => [type.Identifier],
    DelegateDeclarationSyntax type => [type.Identifier],
    MethodDeclarationSyntax method => [method.Identifier],
    ConstructorDeclarationSyntax method => [method.Identifier],
    DestructorDeclarationSyntax method => [method.Identifier],
    OperatorDeclarationSyntax method => [method.OperatorToken],
    ConversionOperatorDeclarationSyntax method => [method.OperatorKeyword],
    IndexerDeclarationSyntax method => [method.ThisKeyword],
    LocalFunctionStatementSyntax { Parent: GlobalStatementSyntax } function => [function.Identifier],
    BaseFieldDeclarationSyntax field => field.Declaration.Variables.Select(each => each.Identifier),
    PropertyDeclarationSyntax property => [property.Identifier],
    EventDeclarationSyntax property => [property.Identifier],
    EnumMemberDeclarationSyntax member => [member.Identifier],
    ParameterSyntax { Parent.Parent: RecordDeclarationSyntax } property => [property.Identifier],
    _ => [],
};
