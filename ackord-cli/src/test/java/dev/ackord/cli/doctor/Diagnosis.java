package dev.ackord.cli.doctor;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ackord.cli.Cli;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What {@code ackord doctor --json} answered. */
record Diagnosis(Cli.Result result) {

    static Diagnosis of(Object... arguments) {
        return new Diagnosis(Cli.run("doctor", "--json", List.of(arguments)));
    }

    static Path write(Path folder, String name, String text) {
        try {
            return Files.writeString(folder.resolve(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<String> verdict() {
        return result.json().get("verdict").valueStream().map(JsonNode::asText).toList();
    }

    List<JsonNode> findings() {
        return result.json().required("findings").valueStream().toList();
    }

    /** The errors and warnings, each as "rule key". */
    List<String> problems() {
        return findings().stream()
                .filter(finding -> !finding.get("severity").asText().equals("info"))
                .map(Diagnosis::summary)
                .toList();
    }

    /** All findings, each as "rule key". */
    List<String> all() {
        return findings().stream().map(Diagnosis::summary).toList();
    }

    /** The findings at a place, each as "rule key". */
    List<String> at(String place) {
        return findings().stream()
                .filter(finding -> finding.get("place").asText().equals(place))
                .map(Diagnosis::summary)
                .toList();
    }

    JsonNode finding(String rule) {
        return findings().stream()
                .filter(finding -> finding.get("rule").asText().equals(rule))
                .findFirst()
                .orElseThrow(() -> new AssertionError("No " + rule + " in " + result));
    }

    private static String summary(JsonNode finding) {
        return (finding.get("rule").asText() + " " + finding.get("key").asText("")).strip();
    }
}
