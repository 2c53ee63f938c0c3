package dev.ackord.testkit;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;

/** Kafka's framing: a length of four bytes, and then that many bytes. */
final class Frames {
    /** Brokers refuse larger requests by default. */
    private static final int LARGEST = 100 << 20;

    private Frames() {}

    static byte[] read(Socket socket) throws IOException {
        var input = new DataInputStream(socket.getInputStream());
        int length = input.readInt();
        if (length < 0 || length > LARGEST) {
            throw new IOException("Not a Kafka frame: its length is " + length);
        }
        byte[] frame = new byte[length];
        input.readFully(frame);
        return frame;
    }

    static void write(Socket socket, ByteBuffer frame) throws IOException {
        socket.getOutputStream()
                .write(ByteBuffer.allocate(Integer.BYTES + frame.remaining())
                        .putInt(frame.remaining())
                        .put(frame)
                        .array());
    }
}
