//! jar: commons-lang3.jar from libcommons-lang3-java

import java.io.Serializable;
import java.util.*;
import org.apache.commons.lang3.*;
import org.apache.commons.lang3.builder.*;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.math.*;
import org.apache.commons.lang3.reflect.*;
import org.apache.commons.lang3.time.*;

/** commons-lang3's text, dates, reflection and serialization. */
public class CommonsLang {
    public static class Valve implements Serializable {
        private final String name = "inlet";
        private final int[] steps = {1, 2};
        private final List<Double> history = new ArrayList<>(List.of(0.5));

        public String turn(long degrees, String... notes) {
            return name + " " + degrees + " " + notes.length;
        }
    }

    public static void main(String[] args) throws Exception {
        System.out.println(StringUtils.abbreviate(StringUtils.stripAccents("Crème brûlée à volonté"), 15));
        System.out.println(List.of(StringUtils.splitByCharacterTypeCamelCase("parseHTTP2Frame")));
        System.out.println(NumberUtils.createNumber("1e400").getClass() + " " + Fraction.getFraction(0.375));
        System.out.println(SystemUtils.IS_OS_LINUX + " " + SystemUtils.isJavaVersionAtLeast(JavaVersion.JAVA_17));

        FastDateFormat format = FastDateFormat.getInstance("EEE d MMM yyyy HH:mm z", TimeZone.getTimeZone("Europe/Oslo"), Locale.US);
        Date date = DateUtils.addMonths(DateUtils.parseDate("2024-01-31", "yyyy-MM-dd"), 5);
        System.out.println(format.format(date) + ", " + DurationFormatUtils.formatDurationWords(93_784_000, true, true));

        Valve valve = new Valve(), copy = SerializationUtils.clone(valve);
        System.out.println(ToStringBuilder.reflectionToString(copy, ToStringStyle.JSON_STYLE));
        System.out.println(EqualsBuilder.reflectionEquals(valve, copy) + " " + HashCodeBuilder.reflectionHashCode(copy));
        System.out.println(MethodUtils.invokeMethod(valve, "turn", 90, "slowly", "left"));
        System.out.println(MethodUtils.invokeMethod("  padded ", "strip") + " " + ClassUtils.getClass("java.util.Map.Entry[]"));
        System.out.println(TypeUtils.toString(FieldUtils.getField(Valve.class, "history", true).getGenericType()));
        System.out.println(ExceptionUtils.getRootCauseMessage(new Error(new IllegalStateException("stuck"))));
    }
}
