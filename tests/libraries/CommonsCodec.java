//! jar: commons-codec.jar from libcommons-codec-java

import org.apache.commons.codec.binary.Base32;
import org.apache.commons.codec.digest.*;
import org.apache.commons.codec.language.DoubleMetaphone;
import org.apache.commons.codec.net.QuotedPrintableCodec;

public class CommonsCodec {
    public static void main(String[] args) throws Exception {
        System.out.println(new Base32().encodeToString(DigestUtils.sha3_256("probe")));
        System.out.println(new HmacUtils(HmacAlgorithms.HMAC_SHA_256, "key").hmacHex("21.5"));
        System.out.println(Md5Crypt.apr1Crypt("word", "salt"));
        System.out.println(new QuotedPrintableCodec().encode("9 °C") + " " + new DoubleMetaphone().encode("thermometer"));
    }
}
