<?php
// Lists, for benchmarks.agreement, the files whose classes and functions each PHP file names or imports.
// It reads paths from its input, and parses them with PHP's own parser, through the ast extension.

final class Reader
{
    public array $declared = [];
    public array $used = [];  // each is a list of names, of which the first that exists is meant
    private string $namespace = '';
    private array $imported = [];

    public function walk(mixed $node, ?int $parent = null): void
    {
        if (!$node instanceof ast\Node) {
            return;
        }
        $name = $node->children['name'] ?? null;
        if ($node->kind === ast\AST_NAMESPACE) {
            [$this->namespace, $this->imported] = [$name ? "$name\\" : '', []];
        } elseif ($node->kind === ast\AST_USE) {
            $this->import('', $node, $node->flags);
        } elseif ($node->kind === ast\AST_GROUP_USE) {
            $this->import($node->children['prefix'] . '\\', $node->children['uses'], $node->flags);
            return;
        } elseif ($node->kind === ast\AST_CLASS && $name) {
            $this->declared[] = $this->namespace . $name;
        } elseif ($node->kind === ast\AST_FUNC_DECL) {
            $this->declared[] = "$this->namespace$name()";
        } elseif ($node->kind === ast\AST_NAME && $parent !== ast\AST_CONST) {
            $this->used[] = $this->meanings($name . ($parent === ast\AST_CALL ? '()' : ''), $node->flags);
        }
        foreach ($node->children as $child) {
            $this->walk($child, $node->kind);
        }
    }

    private function import(string $prefix, ast\Node $list, int $flags): void
    {
        foreach ($list->children as $item) {
            $ending = ($flags ?: $item->flags) === ast\flags\USE_FUNCTION ? '()' : '';
            $name = $prefix . $item->children['name'];
            $alias = $item->children['alias'] ?? basename(strtr($name, '\\', '/'));
            $this->imported[strtolower($alias . $ending)] = $name . $ending;
            $this->used[] = [$name . $ending];
        }
    }

    private function meanings(string $name, int $flags): array
    {
        if ($flags === ast\flags\NAME_FQ) {
            return [$name];
        }
        $first = explode('\\', $name)[0];
        if ($flags === ast\flags\NAME_NOT_FQ && isset($this->imported[strtolower($first)])) {
            return [$this->imported[strtolower($first)] . substr($name, strlen($first))];
        }
        return str_ends_with($first, '()') ? [$this->namespace . $name, $name] : [$this->namespace . $name];
    }
}

$homes = $uses = [];
foreach (file('php://stdin', FILE_IGNORE_NEW_LINES) as $path) {
    $reader = new Reader();
    try {
        $reader->walk(ast\parse_file($path, 90));
    } catch (CompileError) {
        fwrite(STDERR, "  PHP cannot parse $path, which is left out\n");
        continue;
    }
    $uses[$path] = $reader->used;
    foreach ($reader->declared as $name) {
        $homes[strtolower($name)][] = $path;
    }
}
foreach ($uses as $path => $used) {
    $targets = [];
    foreach ($used as $names) {
        $known = array_filter(array_map(fn ($name) => $homes[strtolower($name)] ?? [], $names));
        array_push($targets, ...(reset($known) ?: []));
    }
    echo implode("\t", [$path, ...array_unique($targets)]), "\n";
}
