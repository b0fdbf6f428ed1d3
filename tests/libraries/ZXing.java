//! jar: core.jar from libzxing-core-java

import com.google.zxing.*;
import com.google.zxing.common.BitMatrix;
import com.google.zxing.common.HybridBinarizer;
import java.util.Map;

public class ZXing {
    public static void main(String[] args) throws Exception {
        roundTrip("温度センサー 7", BarcodeFormat.QR_CODE);
        roundTrip("4006381333931", BarcodeFormat.EAN_13);
    }

    static void roundTrip(String text, BarcodeFormat format) throws Exception {
        BitMatrix code = new MultiFormatWriter().encode(text, format, 240, 120, Map.of(EncodeHintType.CHARACTER_SET, "Shift_JIS"));
        int width = code.getWidth();
        int[] pixels = new int[width * code.getHeight()];
        for (int i = 0; i < pixels.length; i++) pixels[i] = code.get(i % width, i / width) ? 0 : 0xffffff;
        var image = new BinaryBitmap(new HybridBinarizer(new RGBLuminanceSource(width, code.getHeight(), pixels)));
        Result read = new MultiFormatReader().decode(image);
        System.out.println(read.getBarcodeFormat() + " " + read.getText());
    }
}
