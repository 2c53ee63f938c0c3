package dev.ackord.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DocsTest {
    private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
    private static final Pattern SNIPPET = Pattern.compile("// docs:start \\S+\n(.*?)\n *// docs:end", Pattern.DOTALL);
    private static final Pattern JAVA_BLOCK = Pattern.compile("```java\n(.*?)\n```", Pattern.DOTALL);
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)\\s]+)\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)$");

    static List<Path> pages() throws IOException {
        return filesEndingIn(".md");
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyJavaBlockIsCompiledSource(Path page) throws IOException {
        List<String> snippets = new ArrayList<>();
        for (Path source : filesEndingIn(".java")) {
            matches(SNIPPET, source).forEach(snippet -> snippets.add(snippet.stripIndent()));
        }
        assertThat(matches(JAVA_BLOCK, page))
                .allMatch(snippets::contains, "stands between docs:start and docs:end in a source file");
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyLinkLeadsSomewhere(Path page) throws IOException {
        for (String link : matches(LINK, page)) {
            String[] fileAndAnchor = link.split("#", 2);
            Path target = fileAndAnchor[0].isEmpty() ? page : page.resolveSibling(fileAndAnchor[0]);
            assertThat(target).exists();
            if (fileAndAnchor.length == 2) {
                assertThat(matches(HEADING, target).stream().map(DocsTest::anchor))
                        .as(link)
                        .contains(fileAndAnchor[1]);
            }
        }
    }

    private static String anchor(String heading) {
        return heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-');
    }

    private static List<String> matches(Pattern pattern, Path file) throws IOException {
        return pattern.matcher(Files.readString(file))
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private static List<Path> filesEndingIn(String suffix) throws IOException {
        try (Stream<Path> files = Files.walk(ROOT)) {
            return files.filter(file -> file.toString().endsWith(suffix))
                    .filter(file -> !ROOT.relativize(file).toString().matches("(.*[/\\\\])?target[/\\\\].*"))
                    .toList();
        }
    }
}
