package dev.ackord.lab;

import dev.ackord.testkit.TestkitException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.Base64;
import java.util.Map;

/** All that an {@link App} needs to know. It travels as one line of text, from the lab to a child of its own. */
record Script(
        Role role, String bootstrapServers, String topic, String group, String jdbcUrl, Map<String, String> settings)
        implements Serializable {
    String encode() {
        var bytes = new ByteArrayOutputStream();
        try (var output = new ObjectOutputStream(bytes)) {
            output.writeObject(this);
        } catch (IOException e) {
            throw new TestkitException("The program cannot be sent to another process", e);
        }
        return Base64.getEncoder().encodeToString(bytes.toByteArray());
    }

    static Script decode(String line) throws IOException, ClassNotFoundException {
        try (var input = new ObjectInputStream(
                new ByteArrayInputStream(Base64.getDecoder().decode(line)))) {
            return (Script) input.readObject();
        }
    }
}
