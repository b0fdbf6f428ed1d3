//! jar: icu4j.jar from libicu4j-java

import com.ibm.icu.text.*;
import com.ibm.icu.util.ULocale;
import java.util.*;

public class Icu4j {
    public static void main(String[] args) {
        String pattern = "{n, plural, one {# датчик} few {# датчика} other {# датчиков}}";
        System.out.println(new MessageFormat(pattern, new ULocale("ru")).format(Map.of("n", 1023)));
        System.out.println(DateFormat.getDateInstance(DateFormat.FULL, new ULocale("ja_JP@calendar=japanese")).format(new Date(0)));
        System.out.println(new RuleBasedNumberFormat(ULocale.FRENCH, RuleBasedNumberFormat.SPELLOUT).format(97));
        System.out.println(Transliterator.getInstance("Greek-Latin").transliterate("θερμοκρασία"));
        List<String> words = Arrays.asList("zon", "ära", "arm");
        words.sort(Collator.getInstance(new ULocale("sv")));
        System.out.println(words);
    }
}
