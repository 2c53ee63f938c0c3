package dev.ackord.lab;

import java.io.Serializable;

/** The code of a consumer under test. It is serializable so that it can run in a process that is to be killed. */
@FunctionalInterface
public interface Program extends Serializable {
    void run(App app) throws Exception;
}
