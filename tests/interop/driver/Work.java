/** Something that waits, and ends when its thread is interrupted. */
interface Work {
    void run() throws InterruptedException;

    static Thread started(Work work) {
        Thread thread = new Thread(() -> {
            try {
                work.run();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
        thread.start();
        return thread;
    }

    static Thread repeated(Work work) {
        return started(() -> {
            while (true) {
                work.run();
            }
        });
    }
}
