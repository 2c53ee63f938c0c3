package dev.ackord.schema;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompatibilityTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                          | {'name':'a','type':['null','int'],'default':null} | $.a OPTIONAL_FIELD_ADDED [] SAFE
            ``                                          | {'name':'a','type':'int'}                   | $.a REQUIRED_FIELD_ADDED [NEW] BREAKING
            {'name':'a','type':'int'}                   | ``                                          | $.a FIELD_REMOVED [OLD] BREAKING
            {'name':'a','type':'int','default':1}       | ``                                          | $.a FIELD_REMOVED [] WARNING
            {'name':'a','type':'int','default':1}       | {'name':'a','type':'int','default':2}       | $.a DEFAULT_CHANGED [] SAFE
            {'name':'a','type':'int'}                   | {'name':'a','type':'long'}                  | $.a TYPE_CHANGED [OLD] BREAKING
            {'name':'a','type':'int'}                   | {'name':'a','type':'string'}                | $.a TYPE_CHANGED [NEW, OLD] BREAKING
            {'name':'a','type':'int'}                   | {'name':'a','type':['null','int']}          | $.a TYPE_CHANGED [OLD] BREAKING
            {'name':'a','type':'int'}                   | {'name':'b','type':'int','aliases':['a']}   | $.a FIELD_RENAMED [OLD] BREAKING
            {'name':'a','type':{'type':'array','items':{'type':'map','values':'long'}}} | {'name':'a','type':{'type':'array','items':{'type':'map','values':'int'}}} | $.a[*].* TYPE_CHANGED [NEW] BREAKING
            {'name':'a','type':{'type':'enum','name':'E','symbols':['X']}} | {'name':'a','type':{'type':'enum','name':'E','symbols':['X','Y']}} | $.a ENUM_VALUE_ADDED [OLD] BREAKING
            {'name':'a','type':{'type':'enum','name':'E','symbols':['X','Y']}} | {'name':'a','type':{'type':'enum','name':'E','symbols':['X'],'default':'X'}} | $.a ENUM_VALUE_REMOVED [] WARNING
            {'name':'a','type':{'type':'enum','name':'E','symbols':['X']}} | {'name':'a','type':{'type':'enum','name':'F','symbols':['X']}} | $.a TYPE_RENAMED [NEW, OLD] BREAKING
            {'name':'a','type':{'type':'long','logicalType':'timestamp-millis'}} | {'name':'a','type':{'type':'long','logicalType':'timestamp-micros'}} | $.a TYPE_CHANGED [NEW, OLD] BREAKING
            {'name':'next','type':['null','Order']}     | {'name':'next','type':['null','Order']},{'name':'a','type':'int'} | $.a REQUIRED_FIELD_ADDED [NEW] BREAKING
            """)
    void namesAnAvroChangeAndWhoItBreaks(String older, String newer, String change) {
        String record = "{'type':'record','name':'Order','fields':[%s]}";

        assertThat(changes(record.formatted(older), record.formatted(newer))).containsExactly(change);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'properties':{}                             | 'properties':{'a':{'type':'string'}}        | $.a OPTIONAL_FIELD_ADDED [] SAFE
            'properties':{}                             | 'properties':{'a':{}},'required':['a']      | $.a REQUIRED_FIELD_ADDED [NEW] BREAKING
            'properties':{'a':{}},'required':['a']      | 'properties':{}                             | $.a FIELD_REMOVED [OLD] BREAKING
            'properties':{'a':{}}                       | 'properties':{}                             | $.a FIELD_REMOVED [] WARNING
            'properties':{'a':{}}                       | 'properties':{'a':{}},'required':['a']      | $.a FIELD_MADE_REQUIRED [NEW] BREAKING
            'properties':{'a':{}},'required':['a']      | 'properties':{'a':{}}                       | $.a FIELD_MADE_OPTIONAL [OLD] BREAKING
            'properties':{'a b':{'type':'integer'}}     | 'properties':{'a b':{'type':'number'}}      | $["a b"] TYPE_CHANGED [OLD] BREAKING
            'properties':{'a':{'enum':['X']}}           | 'properties':{'a':{'enum':['X','Y']}}       | $.a ENUM_VALUE_ADDED [OLD] BREAKING
            'properties':{'a':{'enum':['X','Y']}}       | 'properties':{'a':{'const':'X'}}            | $.a ENUM_VALUE_REMOVED [NEW] BREAKING
            'properties':{'a':{'maxLength':9}}          | 'properties':{'a':{'maxLength':5}}          | $.a CONSTRAINT_CHANGED [NEW] BREAKING
            'properties':{'a':{'pattern':'^a'}}         | 'properties':{'a':{'pattern':'^[ab]'}}      | $.a UNDECIDED [NEW, OLD] UNDECIDED
            'not':{'required':['a']}                    | 'not':{'required':['b']}                    | $ UNDECIDED [NEW, OLD] UNDECIDED
            'not':{'required':['a']}                    | 'not':{'required':['a']},'properties':{'b':{}} | $.b OPTIONAL_FIELD_ADDED [] SAFE
            'properties':{'a':{'$ref':'other.json'}}    | 'properties':{'a':{'$ref':'other.json'}}    | $.a UNDECIDED [NEW, OLD] UNDECIDED
            'properties':{'a':{'items':{'$ref':'#/$defs/d'}}},'$defs':{'d':{'type':'string'}} | 'properties':{'a':{'items':{'$ref':'#/$defs/d'}}},'$defs':{'d':{'type':['string','null']}} | $.a[*] TYPE_CHANGED [OLD] BREAKING
            'properties':{'a':{'$ref':'#d'}},'$defs':{'d':{'$anchor':'d','type':'string'}} | 'properties':{'a':{'type':'boolean'}} | $.a TYPE_CHANGED [NEW, OLD] BREAKING
            '$id':'urn:shop:order','properties':{'next':{'$ref':'#'}} | '$id':'urn:shop:order','properties':{'next':{'$ref':'#'},'a':{}} | $.a OPTIONAL_FIELD_ADDED [] SAFE
            '$schema':'https://json-schema.org/draft-07/schema','properties':{'a':{'$ref':'#/definitions/d','maxLength':1}},'definitions':{'d':{'type':'string'}} | 'properties':{'a':{'type':'string','maxLength':1}} | $.a CONSTRAINT_CHANGED [NEW] BREAKING
            '$schema':'http://json-schema.org/draft-04/schema#','properties':{'a':{'minimum':0,'exclusiveMinimum':true}} | 'properties':{'a':{'minimum':0}} | $.a CONSTRAINT_CHANGED [OLD] BREAKING
            """)
    void namesAJsonSchemaChangeAndWhoItBreaks(String older, String newer, String change) {
        assertThat(changes("{'type':'object'," + older + "}", "{'type':'object'," + newer + "}"))
                .containsExactly(change);
    }

    @Test
    void anOptionalFieldBreaksOldReadersThatRefuseUnknownProperties() {
        assertThat(changes("{'additionalProperties':false}", "{'additionalProperties':false,'properties':{'a':{}}}"))
                .contains("$.a OPTIONAL_FIELD_ADDED [OLD] BREAKING");
    }

    @Test
    void aSharedTypeIsReportedWhereverItIsUsed() {
        String schema = "{'properties':{'from':{'$ref':'#/$defs/place'},'to':{'$ref':'#/$defs/place'}},"
                + "'$defs':{'place':{'type':'object','properties':{'zip':{'type':'%s'}}}}}";

        assertThat(changes(schema.formatted("integer"), schema.formatted("string")))
                .containsExactly(
                        "$.from.zip TYPE_CHANGED [NEW, OLD] BREAKING", "$.to.zip TYPE_CHANGED [NEW, OLD] BREAKING");
    }

    @Test
    void theModeSaysWhoseBreakageCounts() {
        EventSchema older = parse("{'type':'integer'}");
        EventSchema newer = parse("{'type':'number'}");

        assertThat(Compatibility.between(older, newer, Mode.BACKWARD).compatible())
                .isTrue();
        assertThat(Compatibility.between(older, newer, Mode.FORWARD).compatible())
                .isFalse();
        assertThat(Compatibility.between(older, newer, Mode.FULL).compatible()).isFalse();
    }

    @Test
    void aRemoteReferenceIsUndecidedAndNeverFetched() throws IOException {
        var requests = new AtomicInteger();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            requests.incrementAndGet();
            exchange.close();
        });
        server.start();
        try {
            String address = "http://localhost:" + server.getAddress().getPort() + "/money.json";
            String remote = "{'properties':{'total':{'$ref':'" + address + "'}}}";

            assertThat(changes(remote, "{'properties':{'total':{'enum':[1]}}}"))
                    .containsExactly("$.total UNDECIDED [NEW, OLD] UNDECIDED");
            assertThatThrownBy(() -> parse("{'$schema':'" + address + "'}")).hasMessageContaining("use draft 4");
            assertThatThrownBy(() -> ValidatingDeserializers.json(parse(remote), (topic, data) -> data))
                    .hasMessageContaining("not fetched");
            assertThat(requests).hasValue(0);
        } finally {
            server.stop(0);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                          | empty
            {'type':'object',}                          | not valid JSON at line 1
            {'type':'object','type':'string'}           | Duplicate
            {'orderId':7}                               | neither an Avro schema nor a JSON Schema
            {'id':1,'schema':'{}'}                      | schema registry
            {'properties':{'a':{'type':'strng'}}}       | #/properties/a/type
            {'$ref':'#/$defs/gone'}                     | points to nothing
            {'$ref':'#/$defs/a','$defs':{'a':{'pattern':'('}}} | Unclosed group
            {'allOf':[{'$ref':'#'}]}                    | circle
            {'type':'record','name':'R','fields':[{'name':'a','type':'Money'}]} | Money
            """)
    void refusesWhatIsNoSchemaAndSaysWhy(String text, String reason) {
        assertThatThrownBy(() -> parse(text))
                .isInstanceOf(SchemaException.class)
                .hasMessageContaining(reason);
    }

    @Test
    void refusesSchemasThatAreTooDeepOrMultiply() {
        String doubling = IntStream.range(0, 60)
                .mapToObj(
                        i -> "'d%d':{'allOf':[{'$ref':'#/$defs/d%2$d'},{'$ref':'#/$defs/d%2$d'}]}".formatted(i, i + 1))
                .collect(joining(","));

        assertThatThrownBy(() -> parse("{'items':".repeat(5_000) + "{}" + "}".repeat(5_000)))
                .hasMessageContaining("200 levels");
        assertThatThrownBy(() -> parse("{'$ref':'#/$defs/d0','$defs':{" + doubling + ",'d60':{}}}"))
                .hasMessageContaining("expand");
    }

    @Test
    void typesThatDoubleAtEachLevelAreComparedAllTheSame() {
        String avro = "{'type':'record','name':'R0','fields':[{'name':'leaf','type':'LEAF'}]}";
        for (int i = 1; i < 50; i++) {
            avro = "{'type':'record','name':'R%d','fields':[{'name':'l','type':%s},{'name':'r','type':'R%d'}]}"
                    .formatted(i, avro, i - 1);
        }

        assertThat(changes(avro.replace("LEAF", "int"), avro.replace("LEAF", "string")))
                .isNotEmpty()
                .allMatch(change -> change.contains("TYPE_CHANGED"));
    }

    private static List<String> changes(String older, String newer) {
        return Compatibility.between(parse(older), parse(newer), Mode.FULL).changes().stream()
                .map(change -> change.path() + " " + change.kind() + " " + change.breaks() + " " + change.severity())
                .toList();
    }

    static EventSchema parse(String singleQuoted) {
        return EventSchema.parse(singleQuoted.replace('\'', '"'));
    }
}
