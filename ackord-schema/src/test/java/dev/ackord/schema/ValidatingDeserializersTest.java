package dev.ackord.schema;

import static dev.ackord.schema.CompatibilityTest.parse;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HexFormat;
import java.util.Random;
import org.apache.avro.generic.GenericRecord;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValidatingDeserializersTest {
    private static final Deserializer<String> JSON = ValidatingDeserializers.json(parse("""
            {'type':'object','required':['id'],'additionalProperties':false,'properties':{
              'id':{'type':'string','pattern':'^o-'},
              'lines':{'items':{'properties':{'quantity':{'minimum':1,'multipleOf':1}}}},
              'votes':{'additionalProperties':{'type':'integer'}}}}
            """), new StringDeserializer());

    private static final String ORDER = """
            {'type':'record','name':'Order','fields':[{'name':'id','type':'string'},
              {'name':'lines','type':{'type':'array','items':{'type':'record','name':'Line','fields':[
                {'name':'unit','type':{'type':'enum','name':'Unit','symbols':['KG','BOX']}}]}}}]}
            """;
    private static final Deserializer<GenericRecord> AVRO = ValidatingDeserializers.avro(parse(ORDER));

    @Test
    void validRecordsAndTombstonesPass() {
        assertThat(JSON.deserialize("orders", "{\"id\":\"o-1\"}".getBytes(UTF_8)))
                .isEqualTo("{\"id\":\"o-1\"}");
        assertThat(AVRO.deserialize("orders", hex("0241020200")))
                .hasToString("{\"id\": \"A\", \"lines\": [{\"unit\": \"BOX\"}]}");
        assertThat(JSON.deserialize("orders", null)).isNull();
        assertThat(AVRO.deserialize("orders", null)).isNull();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"id":"SECRET"}                                 | $.id fails "pattern"
            {}                                              | $.id fails "required"
            {"id":"o-SECRET","lines":[{},{"quantity":0}]}   | $.lines[1].quantity fails "minimum"
            {"id":"o-1","votes":{"SECRET":"SECRET"}}        | $.votes.* fails "type"
            {"id":"o-1","SECRET":1}                         | $.* fails "additionalProperties"
            {"id":SECRET}                                   | not valid JSON at line 1
            {"id":"o-1"} SECRET                             | not valid JSON
            {"SECRET":1,"SECRET":2}                         | not valid JSON
            ``                                              | empty
            """)
    void invalidJsonIsRefusedWithItsPathAndWithoutItsPayload(String record, String message) {
        assertThatThrownBy(() -> JSON.deserialize("orders", new RecordHeaders(), record.getBytes(UTF_8)))
                .isExactlyInstanceOf(SerializationException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("SECRET")
                .hasNoCause();
    }

    @ParameterizedTest
    @CsvSource({
        "0241020800, $.lines[*].unit cannot be decoded",
        "0841, $.id is cut short",
        "f0ffffff0741, $.id",
        "0241f0ffffff07, $.lines",
        "02410000, $ is followed by more bytes"
    })
    void invalidAvroIsRefusedWithItsPath(String record, String message) {
        assertThatThrownBy(() -> AVRO.deserialize("orders", hex(record)))
                .isExactlyInstanceOf(SerializationException.class)
                .hasMessageContaining(message)
                .hasNoCause();
    }

    @Test
    void aSymbolThatTheReaderLacksIsRefusedWithItsPath() {
        var older = ValidatingDeserializers.avro(parse(ORDER), parse(ORDER.replace(",'BOX'", "")));

        assertThatThrownBy(() -> older.deserialize("orders", hex("0241020200")))
                .hasMessageContaining("$.lines[*].unit")
                .hasMessageNotContaining("BOX");
    }

    @Test
    void aFormatIsEnforcedUpToDraft7() {
        String schema = "{'$schema':'%s','format':'date','items':{'$ref':'#'}}";
        var draft7 = ValidatingDeserializers.json(
                parse(schema.formatted("http://json-schema.org/draft-07/schema#")), new StringDeserializer());
        var latest = ValidatingDeserializers.json(
                parse(schema.formatted("https://json-schema.org/draft/2020-12/schema")), new StringDeserializer());
        byte[] record = "[\"soon\"]".getBytes(UTF_8);

        assertThatThrownBy(() -> draft7.deserialize("orders", record)).hasMessageContaining("$[0] fails \"format\"");
        assertThat(latest.deserialize("orders", record)).contains("soon");
    }

    @Test
    void arbitraryBytesFailInNoOtherWay() {
        var random = new Random(1);
        int refused = 0;
        for (int i = 0; i < 2_000; i++) {
            byte[] record = new byte[random.nextInt(24)];
            random.nextBytes(record);
            try {
                (i % 2 == 0 ? AVRO : JSON).deserialize("orders", record);
            } catch (SerializationException expected) {
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(1_990);
    }

    private static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits);
    }
}
