package dev.ackord.cli.cluster;

import dev.ackord.cli.common.CliException;
import dev.ackord.cli.common.Text;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The words of one console line, taken from the left. */
final class Words {
    private final Deque<String> words;

    Words(String line) {
        words = new ArrayDeque<>(List.of(line.strip().split("\\s+")));
    }

    String next(String what) {
        if (words.isEmpty()) {
            throw CliException.badInput("The command needs " + what + ". Type help for its form.");
        }
        return words.remove();
    }

    boolean skip(String word) {
        return word.equals(words.peek()) && words.remove(word);
    }

    int nextNumber(String what, int most) {
        return number(what, next(what), most);
    }

    /** The rest of the line, as KEY=VALUE pairs. */
    Map<String, String> settings() {
        Map<String, String> settings = new LinkedHashMap<>();
        while (!words.isEmpty()) {
            String[] pair = words.remove().split("=", 2);
            if (pair.length < 2) {
                throw CliException.badInput("Expected KEY=VALUE, not '" + pair[0] + "'. Type help for the form.");
            }
            settings.put(pair[0], pair[1]);
        }
        return settings;
    }

    void end() {
        if (!words.isEmpty()) {
            throw CliException.badInput("'" + words.peek() + "' is one word too many. Type help for the form.");
        }
    }

    static int number(String what, String word, int most) {
        int number = word.matches("\\d{1,9}") ? Integer.parseInt(word) : 0;
        if (number < 1 || number > most) {
            throw CliException.badInput(
                    "Expected " + what + " from 1 to " + Text.number(most) + ", not '" + word + "'.");
        }
        return number;
    }
}
