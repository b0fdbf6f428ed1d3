//! jar: netty-common.jar from libnetty-java
//! jar: netty-buffer.jar from libnetty-java
//! jar: netty-transport.jar from libnetty-java
//! jar: netty-resolver.jar from libnetty-java
//! jar: netty-codec.jar from libnetty-java
//! jar: jctools-core.jar from libjctools-java

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.*;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.LineBasedFrameDecoder;
import io.netty.handler.codec.string.StringDecoder;
import io.netty.handler.codec.string.StringEncoder;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.concurrent.TimeUnit;

public class Netty {
    static class Reverser extends SimpleChannelInboundHandler<String> {
        @Override
        protected void channelRead0(ChannelHandlerContext context, String line) {
            if (line.isEmpty()) context.close();
            else context.writeAndFlush(new StringBuilder(line).reverse() + "\n");
        }
    }

    public static void main(String[] args) throws Exception {
        EventLoopGroup group = new NioEventLoopGroup(1);
        try {
            ServerBootstrap server = new ServerBootstrap().group(group).channel(NioServerSocketChannel.class);
            server.childHandler(new ChannelInitializer<>() {
                @Override
                protected void initChannel(Channel channel) {
                    channel.pipeline().addLast(new LineBasedFrameDecoder(80), new StringDecoder(), new StringEncoder(), new Reverser());
                }
            });
            var address = (InetSocketAddress) server.bind("127.0.0.1", 0).sync().channel().localAddress();
            try (Socket client = new Socket(address.getAddress(), address.getPort())) {
                client.getOutputStream().write("pump on\nvalve shut\n\n".getBytes());
                System.out.print(new String(client.getInputStream().readAllBytes()));
            }
        } finally {
            group.shutdownGracefully(0, 60, TimeUnit.SECONDS).sync();
        }
    }
}
