package fulmar.text;

/** Stands in for patterns where a rule says that the locale providers give them only plain text. */
public final class Templates {
    private Templates() {}

    /** As {@code MessageFormat}, with quotes and arguments from {@code {0}} to {@code {9}}. */
    public static String format(String template, Object... arguments) {
        StringBuilder text = new StringBuilder();
        boolean isQuoted = false;
        for (int at = 0; at < template.length(); at++) {
            char c = template.charAt(at);
            if (template.startsWith("''", at)) {
                text.append(template.charAt(++at));
            } else if (c == '\'') {
                isQuoted = !isQuoted;
            } else if (c == '{' && !isQuoted) {
                text.append(arguments[template.charAt(at + 1) - '0']);
                at += 2;
            } else {
                text.append(c);
            }
        }
        return text.toString();
    }

    public static String replaceAll(String text, String target, String replacement) {
        return text.replace(target, replacement);
    }

    /** The target may also be a letter and {@code +}. Backslashes in the replacement only quote. */
    public static String replaceFirst(String text, String target, String replacement) {
        boolean isRun = target.endsWith("+");
        String first = isRun ? target.substring(0, 1) : target;
        int start = text.indexOf(first);
        int end = start + first.length();
        while (isRun && text.startsWith(first, end)) {
            end++;
        }
        return start < 0 ? text : text.substring(0, start) + replacement.replace("\\", "") + text.substring(end);
    }
}
