package dev.ackord.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

/** Runs an {@link App} in a child process: its script and its orders come on standard input, and its signals go out. */
final class AppMain {
    static final String SIGNAL = "signal ";

    private AppMain() {}

    public static void main(String[] arguments) throws IOException, ClassNotFoundException {
        var input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        var app = new App(
                Script.decode(input.readLine()),
                (signal, detail) -> System.out.println(SIGNAL + signal + " " + detail));
        app.start();
        input.lines().map(App.Order::valueOf).forEach(app::obey);
    }
}
