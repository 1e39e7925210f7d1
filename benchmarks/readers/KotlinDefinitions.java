import com.intellij.openapi.util.Disposer;
import com.intellij.psi.PsiElement;
import java.io.*;
import java.nio.file.*;
import java.util.List;
import org.jetbrains.kotlin.cli.jvm.compiler.*;
import org.jetbrains.kotlin.config.CompilerConfiguration;
import org.jetbrains.kotlin.psi.*;

/**
 * Lists Kotlin's definitions for benchmarks.definitions, by the compiler's parser.
 * Run it with `java -cp kotlin-compiler.jar`.
 * What is declared inside code is left out. So are companion objects, but not their members.
 */
public class KotlinDefinitions {
    public static void main(String[] arguments) throws IOException {
        var environment = KotlinCoreEnvironment.createForProduction(
            Disposer.newDisposable(), new CompilerConfiguration(), EnvironmentConfigFiles.JVM_CONFIG_FILES);
        var parser = new KtPsiFactory(environment.getProject(), false);
        for (String path : new BufferedReader(new InputStreamReader(System.in)).lines().toList()) {
            KtFile file = parser.createFile(path, Files.readString(Path.of(path)).replace("\r\n", "\n"));
            list(path, file.isScript() ? file.getScript().getDeclarations() : file.getDeclarations());
        }
        System.exit(0);
    }

    static void list(String path, List<KtDeclaration> declarations) {
        for (KtDeclaration declaration : declarations) {
            if (declaration instanceof KtSecondaryConstructor constructor) {
                print(path, constructor.getConstructorKeyword(), "constructor");
            } else if (declaration instanceof KtClassOrObject type) {
                if (!(type instanceof KtObjectDeclaration object && object.isCompanion())) {
                    print(path, type.getNameIdentifier(), type instanceof KtEnumEntry ? "member" : "class");
                }
                for (KtParameter parameter : type.getPrimaryConstructorParameters()) {
                    if (parameter.hasValOrVar()) {
                        print(path, parameter.getNameIdentifier(), "field");
                    }
                }
                list(path, type.getDeclarations());
            } else if (declaration instanceof KtNamedDeclaration named && named.getNameIdentifier() != null) {
                print(path, named.getNameIdentifier(), named instanceof KtProperty ? "field" : "function");
            }
        }
    }

    static void print(String path, PsiElement name, String kind) {
        String before = name.getContainingFile().getText().substring(0, name.getTextOffset());
        long line = 1 + before.chars().filter(character -> character == '\n').count();
        System.out.println(path + "\t" + line + "\t" + name.getText().replace("`", "") + "\t" + kind);
    }
}
