import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.util.*;
import javax.tools.*;

/**
 * Lists Java's definitions for benchmarks.definitions, by javac's parser.
 * Run it with `java --add-exports jdk.compiler/com.sun.tools.javac.tree=ALL-UNNAMED`.
 * What is declared inside code, as the methods of an anonymous class are, is left out.
 */
public class JavaDefinitions {
    public static void main(String[] arguments) throws IOException {
        List<String> paths = new BufferedReader(new InputStreamReader(System.in)).lines().toList();
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        var files = compiler.getStandardFileManager(null, null, null).getJavaFileObjectsFromStrings(paths);
        for (CompilationUnitTree file : ((JavacTask) compiler.getTask(null, null, null, null, null, files)).parse()) {
            list(file, file.getTypeDecls(), "");
        }
    }

    static void list(CompilationUnitTree file, List<? extends Tree> trees, String owner) throws IOException {
        for (Tree tree : trees) {
            if (tree instanceof ClassTree type) {
                print(file, tree, type.getSimpleName(), "class");
                list(file, type.getMembers(), type.getSimpleName().toString());
            } else if (tree instanceof MethodTree method) {
                print(file, tree, method.getName().contentEquals("<init>") ? owner : method.getName(), "method");
            } else if (tree instanceof VariableTree field) {
                print(file, tree, field.getName(), "field");
                boolean isEnumMember = tree.toString().contains("/*public static final*/");
                if (isEnumMember && field.getInitializer() instanceof NewClassTree made && made.getClassBody() != null) {
                    list(file, made.getClassBody().getMembers(), "");
                }
            }
        }
    }

    static void print(CompilationUnitTree file, Tree tree, CharSequence name, String kind) throws IOException {
        // The position of a method or a field is that of its name. A type's is that of its modifiers.
        int position = ((com.sun.tools.javac.tree.JCTree) tree).pos;
        if (tree instanceof ClassTree) {
            var heading = java.util.regex.Pattern.compile("\\b(?:class|interface|enum|record)\\s+(" + name + ")\\b")
                .matcher(file.getSourceFile().getCharContent(true));
            position = heading.find(position) ? heading.start(1) : position;
        }
        long line = file.getLineMap().getLineNumber(position);
        System.out.println(file.getSourceFile().getName() + "\t" + line + "\t" + name + "\t" + kind);
    }
}
