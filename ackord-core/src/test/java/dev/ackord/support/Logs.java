package dev.ackord.support;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.AppenderBase;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.Pattern;
import org.slf4j.LoggerFactory;

/** What Ackord logs while this is open. Tests run at once, so each picks out the lines that name its own things. */
public final class Logs extends AppenderBase<ILoggingEvent> implements AutoCloseable {
    private final Logger logger = ackordsLogger();
    private final Queue<Line> lines = new ConcurrentLinkedQueue<>();

    private record Line(Level level, String text) {}

    public Logs() {
        start();
        logger.addAppender(this);
    }

    /** SLF4J hands out stand-ins while another thread initialises it. */
    private static Logger ackordsLogger() {
        return (Logger) Waiting.await().until(() -> LoggerFactory.getLogger("dev.ackord"), Logger.class::isInstance);
    }

    @Override
    protected void append(ILoggingEvent event) {
        String text = "[" + event.getThreadName() + "] " + event.getMDCPropertyMap() + " " + event.getFormattedMessage()
                + " " + ThrowableProxyUtil.asString(event.getThrowableProxy());
        lines.add(new Line(event.getLevel(), text));
    }

    /** The lines of this level or above that mention one of the names, in their text, thread or context. */
    public List<String> about(Level level, String... names) {
        List<String> quoted = List.of(names).stream().map(Pattern::quote).toList();
        Pattern mention = Pattern.compile("(" + String.join("|", quoted) + ")(?!\\d)");
        return lines.stream()
                .filter(line -> line.level().isGreaterOrEqual(level))
                .map(Line::text)
                .filter(text -> mention.matcher(text).find())
                .toList();
    }

    @Override
    public void close() {
        logger.detachAppender(this);
    }
}
