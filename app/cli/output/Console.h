#pragma once

#include "cli/output/BackgroundWriter.h"
#include "lockscope/base/Time.h"

#include <QJsonObject>
#include <QString>

namespace lockscope::cli {

/// Results go to standard output and all else to standard error, in UTF-8. Pass text from outside through escaped().
class Console {
public:
    Console();
    ~Console() { clearProgress(); }
    Q_DISABLE_COPY_MOVE(Console)

    /// One or more lines of the result, written at once.
    void print(const QString& text = {});
    void printJson(const QJsonObject& document);
    /// The result as it is, such as the contents of a file.
    void write(const QByteArray& bytes);
    /// Whether some of the result could not be written.
    [[nodiscard]] bool hasFailed() const { return m_hasFailed || (m_output && m_output->hasFailed()); }

    /// From now on no call waits for a reader. What is still unwritten at the end is lost.
    void writeInBackground();
    /// The bytes of the result that wait for its reader.
    [[nodiscard]] qsizetype backlog() const { return m_output ? m_output->backlog() : 0; }

    /// A line on standard error.
    void say(const QString& message);
    /// The same, with the cursor left after it.
    void ask(const QString& question);

    /// A line that the next one replaces, cut to 79 characters. Only a terminal gets it, at most ten times a second.
    void showProgress(const QString& text);
    void clearProgress();

private:
    void writeToErrors(const QByteArray& bytes);

    std::optional<BackgroundWriter> m_output;
    std::optional<BackgroundWriter> m_errors;
    bool m_showsProgress;
    bool m_hasFailed = false;
    std::optional<TimePoint> m_progressShownAt;
};

} // namespace lockscope::cli
