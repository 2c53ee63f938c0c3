package dev.ackord.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;

class SchemaDocsTest {
    @Test
    void theDocsShowTheRealMessage() throws IOException {
        Path schemaFile = Path.of("../docs/samples/order.schema.json");
        // docs:start validating-deserializer
        EventSchema schema = EventSchema.parse(Files.readString(schemaFile));
        Deserializer<String> orders = ValidatingDeserializers.json(schema, new StringDeserializer());
        // docs:end
        byte[] order = "{\"id\":\"o-1\",\"lines\":[{\"sku\":\"tea\",\"quantity\":0}]}".getBytes(UTF_8);

        assertThatThrownBy(() -> orders.deserialize("orders", order))
                .message()
                .isSubstringOf(Files.readString(Path.of("../docs/schema.md")));
    }
}
