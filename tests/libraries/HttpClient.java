//! jar: httpclient.jar from libhttpclient-java
//! jar: httpcore.jar from libhttpcore-java
//! jar: commons-logging.jar from libcommons-logging-java
//! jar: commons-codec.jar from libcommons-codec-java

import java.util.List;
import org.apache.http.client.entity.UrlEncodedFormEntity;
import org.apache.http.client.methods.HttpPost;
import org.apache.http.impl.client.HttpClients;
import org.apache.http.message.BasicNameValuePair;
import org.apache.http.util.EntityUtils;

public class HttpClient {
    public static void main(String[] args) throws Exception {
        try (EchoServer server = new EchoServer(); var client = HttpClients.createDefault()) {
            HttpPost post = new HttpPost(server.url("/readings"));
            post.addHeader("X-Device", "7");
            post.setEntity(new UrlEncodedFormEntity(List.of(new BasicNameValuePair("reading", "21.5 °C")), "UTF-8"));
            try (var response = client.execute(post)) {
                System.out.println(response.getStatusLine() + " " + EntityUtils.toString(response.getEntity()));
            }
        }
    }
}
