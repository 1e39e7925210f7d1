// Lists, for benchmarks.agreement, the files whose types and extension methods each C# file names, by the compiler's
// semantic model. Build it as CSharpDefinitions.cs is built, and run it in a repository's root.
// Each project is compiled with the projects that it refers to and with .NET's own libraries, but with no packages.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Xml.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

var frameworks = Path.GetFullPath(Path.Combine(Path.GetDirectoryName(typeof(object).Assembly.Location), "../.."));
var libraries = Directory.GetFiles(frameworks, "*.dll", SearchOption.AllDirectories)
    .Select(file => (MetadataReference)MetadataReference.CreateFromFile(file)).ToList();
var projects = Directory.GetFiles(Environment.CurrentDirectory, "*.csproj", SearchOption.AllDirectories);
var compiled = new Dictionary<string, CSharpCompilation>();

foreach (var compilation in projects.Select(Compile))
{
    foreach (var tree in compilation.SyntaxTrees.Where(tree => tree.FilePath != ""))
    {
        var model = compilation.GetSemanticModel(tree);
        var targets = tree.GetRoot().DescendantNodes().SelectMany(node => Named(model, node))
            .SelectMany(symbol => symbol.Locations).Select(place => place.SourceTree?.FilePath).OfType<string>();
        Console.WriteLine(string.Join('\t', targets.Distinct().Prepend(tree.FilePath)));
    }
}

static IEnumerable<ISymbol> Named(SemanticModel model, SyntaxNode node)
{
    if (node is TypeDeclarationSyntax declaration)
        return [model.GetDeclaredSymbol(declaration)]; // the other parts of a partial type
    if (node is not SimpleNameSyntax { IsVar: false } name)
        return [];
    var found = model.GetSymbolInfo(name);
    return (found.Symbol is null ? found.CandidateSymbols : [found.Symbol]).Select(symbol => symbol switch
    {
        INamedTypeSymbol or IMethodSymbol { IsExtensionMethod: true } => symbol,
        IMethodSymbol { MethodKind: MethodKind.Constructor } attribute => attribute.ContainingType,
        _ => null,
    }).OfType<ISymbol>();
}

static IEnumerable<string> Included(string project, string tag) =>
    XDocument.Load(project).Descendants(tag).Select(item => (string)item.Attribute("Include")).OfType<string>();

IEnumerable<string> Referred(string project) => Included(project, "ProjectReference")
    .Select(path => Path.GetFullPath(path.Replace('\\', '/'), Path.GetDirectoryName(project)))
    .Where(File.Exists).SelectMany(other => Referred(other).Append(other)).Distinct();

CSharpCompilation Compile(string project)
{
    if (compiled.TryGetValue(project, out var known))
        return known;
    var options = new CSharpParseOptions(LanguageVersion.Preview);
    var trees = Directory.GetFiles(Path.GetDirectoryName(project), "*.cs", SearchOption.AllDirectories)
        .Select(file => CSharpSyntaxTree.ParseText(File.ReadAllText(file), options, Path.GetRelativePath(".", file)));
    var usings = string.Concat(Included(project, "Using").Select(name => $"global using {name};"));
    return compiled[project] = CSharpCompilation.Create(
        Path.GetFileNameWithoutExtension(project),
        trees.Append(CSharpSyntaxTree.ParseText(usings, options)),
        libraries.Concat(Referred(project).Select(other => Compile(other).ToMetadataReference())),
        new(OutputKind.DynamicallyLinkedLibrary, allowUnsafe: true));
}
