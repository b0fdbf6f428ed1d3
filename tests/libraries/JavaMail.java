//! jar: javax.mail.jar from libmail-java
//! jar: javax.activation.jar from libactivation-java

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.Properties;
import javax.activation.DataHandler;
import javax.mail.*;
import javax.mail.internet.*;
import javax.mail.util.ByteArrayDataSource;

public class JavaMail {
    public static void main(String[] args) throws Exception {
        Properties settings = new Properties();
        // Otherwise the message's identifier is made from the machine's name.
        settings.setProperty("mail.from", "device@example.org");
        Session session = Session.getInstance(settings);
        MimeBodyPart text = new MimeBodyPart(), log = new MimeBodyPart();
        text.setText("Kühlraum: 9 °C, 3 € lost", "ISO-8859-15");
        log.setDataHandler(new DataHandler(new ByteArrayDataSource(new byte[] {0, 1, -1}, "application/octet-stream")));
        log.setFileName("log.bin");
        MimeMessage message = new MimeMessage(session);
        message.setRecipients(Message.RecipientType.TO, "Service <service@example.org>");
        message.setSubject("温度", "ISO-2022-JP");
        message.setContent(new MimeMultipart(text, log));
        ByteArrayOutputStream wire = new ByteArrayOutputStream();
        message.writeTo(wire);

        MimeMessage read = new MimeMessage(session, new ByteArrayInputStream(wire.toByteArray()));
        System.out.println(read.getAllRecipients()[0] + " " + read.getHeader("Subject")[0] + " " + read.getSubject());
        Multipart parts = (Multipart) read.getContent();
        System.out.println(parts.getBodyPart(0).getContent());
        System.out.println(parts.getBodyPart(1).getFileName() + " " + parts.getBodyPart(1).getInputStream().readAllBytes().length);
        System.out.println(session.getTransport("smtp").getClass());
    }
}
