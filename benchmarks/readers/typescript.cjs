// Prints the definitions that TypeScript's parser finds, for benchmarks.definitions. NODE_PATH must hold `typescript`.
// Left out are those inside functions and blocks, and the members of a type that has no name.
const fs = require('node:fs');
const ts = require('typescript');

const KINDS = [
  ['function', ts.isFunctionDeclaration, ts.isMethodDeclaration, ts.isMethodSignature, ts.isAccessor],
  ['type', ts.isClassDeclaration, ts.isInterfaceDeclaration, ts.isTypeAliasDeclaration, ts.isEnumDeclaration],
  ['variable', ts.isVariableDeclaration, ts.isBindingElement, ts.isPropertyDeclaration, ts.isPropertySignature],
  ['member', ts.isEnumMember],
];

function isLocal(node) {
  const isUnnamedType = ts.isTypeLiteralNode(node) && !ts.isTypeAliasDeclaration(node.parent);
  return isUnnamedType || ts.isFunctionLike(node) || ts.isBlock(node) || ts.isIterationStatement(node) || ts.isCatchClause(node);
}

// The function of `describe('cart', () => {})` holds definitions, as a namespace does.
function isSuite(node) {
  return ts.isFunctionLike(node) && ts.isCallExpression(node.parent) && /^describe\b/.test(node.parent.expression.getText());
}

for (const path of fs.readFileSync(0, 'utf8').trim().split('\n')) {
  const file = ts.createSourceFile(path, fs.readFileSync(path, 'utf8'), ts.ScriptTarget.Latest, true);
  const report = (node, name, kind) => {
    console.log([path, file.getLineAndCharacterOfPosition(node.getStart()).line + 1, name, kind].join('\t'));
  };
  const visit = (node) => {
    const [kind] = KINDS.find(([, ...tests]) => tests.some((test) => test(node))) ?? [];
    if (ts.isConstructorDeclaration(node)) report(node, 'constructor', 'constructor');
    else if (ts.isExportAssignment(node) && !node.isExportEquals) report(node, 'default', 'variable');
    else if (kind && node.name && !ts.isBindingPattern(node.name)) report(node.name, node.name.text ?? node.name.getText(), kind);
    if (isSuite(node)) ts.forEachChild(node.body, visit);
    else if (!isLocal(node)) ts.forEachChild(node, visit);
  };
  visit(file);
}
