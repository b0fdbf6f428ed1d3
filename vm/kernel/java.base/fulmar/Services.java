package fulmar;

import fulmar.os.FileCalls;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceConfigurationError;

/** Reads the files that list a service's providers. */
public final class Services {
    private Services() {}

    /**
     * The distinct names that a loader sees, the library's first. In place of those of a file that is malformed or
     * cannot be read, there is a {@link ServiceConfigurationError}.
     */
    public static List<Object> providers(Class<?> service, ClassLoader loader) {
        ArrayList<Object> providers = new ArrayList<>();
        String resource = "META-INF/services/" + service.getName();
        for (String text : Resources.texts(resource)) {
            for (String name : names(text)) {
                if (Modules.ofPackage(Modules.packageOf(name)) != null && !providers.contains(name)) {
                    providers.add(name);
                }
            }
        }
        try {
            for (String text : ((ClassLoaderPatch) (Object) loader).resourceTexts(resource)) {
                List<String> names = names(text);
                String fault = fault(names);
                if (fault != null) {
                    providers.add(failure(service, resource + ":" + fault, null));
                    continue;
                }
                for (String name : names) {
                    if (!name.isEmpty() && !providers.contains(name)) {
                        providers.add(name);
                    }
                }
            }
        } catch (IOException unreadable) {
            providers.add(failure(service, "Error accessing configuration file", unreadable));
        }
        return providers;
    }

    public static ServiceConfigurationError failure(Class<?> service, String problem, Throwable cause) {
        return new ServiceConfigurationError(service.getName() + ": " + problem, cause);
    }

    /** One for each line, which is empty if the line has none. */
    private static List<String> names(String text) {
        List<String> lines = FileCalls.split(text.replace("\r\n", "\n").replace('\r', '\n'), '\n');
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            lines.set(i, line.substring(0, (line + '#').indexOf('#')).trim());
        }
        return lines;
    }

    /** The number of the first line that is no class's name, and what is wrong with it. Null if there is none. */
    private static String fault(List<String> names) {
        for (int line = 1; line <= names.size(); line++) {
            String name = names.get(line - 1);
            if (name.indexOf(' ') >= 0 || name.indexOf('\t') >= 0) {
                return line + ": Illegal configuration-file syntax";
            }
            for (int at = 0, letter; at < name.length(); at += Character.charCount(letter)) {
                letter = name.codePointAt(at);
                boolean fits = at == 0
                        ? Character.isJavaIdentifierStart(letter)
                        : letter == '.' || Character.isJavaIdentifierPart(letter);
                if (!fits) {
                    return line + ": Illegal provider-class name: " + name;
                }
            }
        }
        return null;
    }
}
