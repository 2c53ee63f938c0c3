package dev.ackord.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.ackord.cli.common.CliException;
import dev.ackord.cli.common.Suggestions;
import dev.ackord.cli.common.TextFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Reads the user's events from JSON Lines. */
final class EventFile {
    private static final int MAX_MEBIBYTES = 256;

    /** Leaves room for headers under the 1 MiB that a broker takes by default. */
    private static final int MAX_EVENT_BYTES = 1_000_000;

    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS, DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    private final Path file;
    private final String keyField;
    private final String idField;
    private int lineNumber;

    private EventFile(Path file, String keyField, String idField) {
        this.file = file;
        this.keyField = keyField;
        this.idField = idField;
    }

    /** Returns one event for each line. A line that repeats an id stands for the first line with that id. */
    static List<Event> read(Path file, String keyField, String idField) {
        return new EventFile(file, keyField, idField).events();
    }

    private List<Event> events() {
        Map<String, Event> firstOfId = new HashMap<>();
        List<Event> sends = new ArrayList<>();
        for (Iterator<String> lines =
                        TextFiles.readExactly(file, MAX_MEBIBYTES).lines().iterator();
                lines.hasNext(); ) {
            String line = lines.next().strip();
            lineNumber++;
            if (!line.isEmpty()) {
                Event event = event(line);
                sends.add(firstOfId.computeIfAbsent(event.id(), id -> event));
            }
            if (sends.size() > DemoCommand.MAX_EVENTS) {
                throw bad("the demo takes at most " + DemoCommand.MAX_EVENTS + " events.");
            }
        }
        if (sends.isEmpty()) {
            throw CliException.badInput(file + " holds no events. Write one JSON object on each line.");
        }
        return sends;
    }

    private Event event(String line) {
        JsonNode object = parse(line);
        String id = field(object, idField, "--id-field");
        String key = field(object, keyField, "--key-field");
        if (id.isEmpty()) {
            throw bad("the id in '" + idField + "' is empty.");
        }
        if ((line + id + key).getBytes(UTF_8).length > MAX_EVENT_BYTES) {
            throw bad("the event, with its key and id, is larger than the limit of " + MAX_EVENT_BYTES + " bytes.");
        }
        return new Event(id, key, line, false);
    }

    private JsonNode parse(String line) {
        String remedy = " Write one JSON object on each line.";
        try {
            JsonNode node = JSON.readTree(line);
            if (!node.isObject()) {
                throw bad("this is not a JSON object." + remedy);
            }
            return node;
        } catch (StreamConstraintsException e) {
            throw bad("the event is nested more than 1,000 deep, or holds an enormous name or value.");
        } catch (MismatchedInputException e) {
            throw bad("there is more after the first JSON value." + remedy);
        } catch (JsonProcessingException e) {
            throw bad("this is not valid JSON, at column " + e.getLocation().getColumnNr() + "." + remedy);
        }
    }

    /** A name with dots reaches into nested objects, unless a field has that very name. */
    private String field(JsonNode object, String name, String option) {
        JsonNode value = object.has(name) ? object.get(name) : object.at("/" + name.replace('.', '/'));
        if (value.isMissingNode()) {
            List<String> names =
                    object.properties().stream().map(Map.Entry::getKey).toList();
            throw bad("there is no field '" + name + "', which " + option + " names."
                    + Suggestions.didYouMean(name, names));
        }
        if (!value.isTextual() && !value.isNumber()) {
            throw bad("the field '" + name + "' must be text or a number.");
        }
        String text = value.asText();
        if (text.indexOf(0) >= 0 || !UTF_8.newEncoder().canEncode(text)) {
            throw bad("the field '" + name + "' holds a NUL or half a surrogate pair, which databases cannot store.");
        }
        return text;
    }

    private CliException bad(String problem) {
        return CliException.badInput(file + ", line " + lineNumber + ": " + problem);
    }
}
