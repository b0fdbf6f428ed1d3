import java.text.AttributedCharacterIterator;
import java.text.AttributedString;
import java.text.CharacterIterator;

/** A call through an interface finds a superinterface's {@code clone}, and not {@code Object}'s protected one. */
public class InheritedClone {
    public static void main(String[] args) {
        AttributedCharacterIterator letters = new AttributedString("abc").getIterator();
        CharacterIterator copy = (CharacterIterator) letters.clone();
        System.out.println(letters.last() + " " + copy.current());
    }
}
