package dev.ackord.cli.doctor;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A properties file has no comments after a value, though people write them. */
final class TrailingComments {
    private static final Pattern COMMENT = Pattern.compile("\\s#");
    private static final Pattern MAY_HOLD_ANYTHING =
            Pattern.compile("(?i)password|secret|jaas|token|credential|user.?info|key$");

    private TrailingComments() {}

    /** The setting as its author meant it. */
    static Setting strip(Setting setting) {
        Matcher comment = COMMENT.matcher(setting.value());
        return comment.find() && !MAY_HOLD_ANYTHING.matcher(setting.key()).find()
                ? setting.withValue(
                        setting.value().substring(0, comment.start()).strip())
                : setting;
    }

    static Optional<Finding> check(Setting setting) {
        return strip(setting).equals(setting)
                ? Optional.empty()
                : Optional.of(Rule.COMMENT_IN_VALUE.at(
                        setting.place(),
                        KeyRules.auditedKeyAtEndOf(setting.key()).orElse(setting.key()),
                        "In a properties file the comment becomes part of the value, which is then refused or misread. The bare value was checked.",
                        "Move the comment to a line of its own."));
    }
}
