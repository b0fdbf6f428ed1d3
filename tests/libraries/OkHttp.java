//! jar: okhttp.jar from libokhttp-java
//! jar: okio.jar from libokio-java

import okhttp3.*;

public class OkHttp {
    public static void main(String[] args) throws Exception {
        OkHttpClient client = new OkHttpClient.Builder()
            .addInterceptor(chain -> chain.proceed(chain.request().newBuilder().header("X-Device", "7").build()))
            .build();
        try (EchoServer server = new EchoServer()) {
            RequestBody form = new FormBody.Builder().add("reading", "21.5 °C").build();
            try (Response response = client.newCall(new Request.Builder().url(server.url("/readings")).post(form).build()).execute()) {
                System.out.println(response.protocol() + " " + response.code() + " " + response.body().string());
            }
        }
        client.connectionPool().evictAll();
    }
}
