package dev.ackord.cli.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ackord.cli.common.CliException;
import dev.ackord.cli.common.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.boot.env.OriginTrackedMapPropertySource;
import org.springframework.boot.env.PropertiesPropertySourceLoader;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.boot.origin.TextResourceOrigin;
import org.springframework.core.env.PropertySource;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.core.io.Resource;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;

/** A properties or YAML file as Spring Boot's loaders read it: flat settings with their lines, for each document. */
record ConfigFile(Path path, boolean isYaml, List<List<Setting>> documents) {
    private static final int MAX_MEBIBYTES = 2;
    private static final int MAX_SETTINGS = 10_000;
    private static final int MAX_KEY_LENGTH = 1_000;
    private static final Pattern YAML_LINE = Pattern.compile("(?m)^(---|spring:|services:)\\h*$");
    private static final Pattern SPRING_KEY = Pattern.compile("(?i)spring[._](?!json\\.|deserializer\\.|message\\.).*");

    /** Maven fills these in at build time. Until then they are not even YAML. */
    private static final Pattern MAVEN_TOKEN = Pattern.compile("(?<=[\\s=:])@([\\w.-]++)@");

    /** Compose's tags steer the merging of files, and Spring's loader refuses them. */
    private static final Pattern COMPOSE_TAG = Pattern.compile("(?<=: )!(reset|override)\\b");

    static ConfigFile read(Path path) {
        String text = MAVEN_TOKEN.matcher(TextFiles.read(path, MAX_MEBIBYTES)).replaceAll("\\${$1}");
        String name = path.toString().toLowerCase(Locale.ROOT);
        boolean isYaml = name.endsWith(".yml")
                || name.endsWith(".yaml")
                || (!name.endsWith(".properties") && YAML_LINE.matcher(text).find());
        ConfigFile file = new ConfigFile(
                path,
                isYaml,
                load(path, text, isYaml).stream()
                        .map(document -> settings(path, document))
                        .toList());
        if (file.settings().count() > MAX_SETTINGS
                || file.settings().anyMatch(setting -> setting.key().length() > MAX_KEY_LENGTH)) {
            throw CliException.badInput(
                    path + " is past the limit of 10,000 settings, or of 1,000 characters in a key.");
        }
        return file;
    }

    Stream<Setting> settings() {
        return documents.stream().flatMap(List::stream);
    }

    String name() {
        return String.valueOf(path.getFileName());
    }

    Place place() {
        return new Place(path.toString(), null, null);
    }

    boolean isCompose() {
        return isYaml
                && settings()
                        .anyMatch(setting -> setting.key().matches("services\\..+\\.(image|build|environment)\\b.*"));
    }

    /** Kafka itself reads no YAML, so any other YAML is taken for an application's. */
    boolean isSpring() {
        return !isCompose()
                && (isYaml
                        || settings()
                                .anyMatch(setting ->
                                        SPRING_KEY.matcher(setting.key()).matches())
                        || (name().startsWith("application")
                                && settings().noneMatch(setting -> Role.anyClientReads(setting.key()))));
    }

    private static List<PropertySource<?>> load(Path path, String text, boolean isYaml) {
        try {
            if (!isYaml) {
                return new PropertiesPropertySourceLoader().load(path.toString(), resource(text), UTF_8);
            }
            String yaml = COMPOSE_TAG.matcher(text).replaceAll("");
            YamlLimits.check(yaml);
            return new YamlPropertySourceLoader().load(path.toString(), resource(yaml));
        } catch (MarkedYAMLException e) {
            // The parser quotes the line, and takes an unquoted password for an alias or a tag. So no cause is kept.
            String problem =
                    String.valueOf(e.getProblem()).replaceFirst("(?s)(alias|tag|class|escape character)\\b.*", "$1");
            throw CliException.badInput(
                    path + ":" + (e.getProblemMark().getLine() + 1) + " is not valid YAML: " + problem + ".");
        } catch (YAMLException e) {
            throw CliException.badInput(path + " cannot be read as YAML. " + e.getMessage() + ".");
        } catch (IOException | IllegalStateException | IllegalArgumentException | ClassCastException e) {
            throw CliException.badInput(path
                    + (isYaml
                            ? " has a value that does not fit its YAML tag."
                            : " is not a properties file: it has a malformed \\u escape. Write a backslash as \\\\."));
        }
    }

    private static Resource resource(String text) {
        return new ByteArrayResource(text.getBytes(UTF_8));
    }

    private static List<Setting> settings(Path path, PropertySource<?> loaded) {
        OriginTrackedMapPropertySource document = (OriginTrackedMapPropertySource) loaded;
        return Arrays.stream(document.getPropertyNames())
                .map(key -> {
                    Integer line =
                            document.getOrigin(key) instanceof TextResourceOrigin origin && origin.getLocation() != null
                                    ? origin.getLocation().getLine() + 1
                                    : null;
                    return new Setting(
                            key, String.valueOf(document.getProperty(key)), new Place(path.toString(), line, null));
                })
                .toList();
    }
}
