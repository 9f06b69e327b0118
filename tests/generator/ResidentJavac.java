import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * Compiles its argument together with each file whose name comes on standard input, into that
 * file's folder. It answers with one line, which is empty on success.
 */
public class ResidentJavac {
    public static void main(String[] arguments) throws IOException {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager files = javac.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String source; (source = requests.readLine()) != null; ) {
            files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(Path.of(source).getParent()));
            DiagnosticCollector<JavaFileObject> errors = new DiagnosticCollector<>();
            boolean compiled = javac.getTask(null, files, errors, List.of("-nowarn", "-proc:none"), null,
                files.getJavaFileObjects(source, arguments[0])).call();
            System.out.println(compiled ? "" : errors.getDiagnostics().toString().replace('\n', ' '));
        }
    }
}
