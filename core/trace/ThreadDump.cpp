#include "lockscope/trace/ThreadDump.h"

#include "lockscope/base/Files.h"
#include "lockscope/base/text/Escaping.h"

#include <QRegularExpression>

namespace lockscope::trace {

namespace {

/// Empty unless the line begins a thread. A thread's name may have quotes and numbers of its own.
QString threadNumberIn(QStringView line)
{
    static const QRegularExpression header(R"re(^(?|".*" #(\d+)(?: |$)|#(\d+) "))re");
    return line.startsWith('"') || line.startsWith('#') ? header.match(line.toString()).captured(1) : QString();
}

QString readingOf(const QStringList& lines)
{
    const auto has = [&](const char* pattern) {
        return lines.indexOf(QRegularExpression(QStringLiteral(".*(%1).*").arg(pattern))) >= 0;
    };
    if (has(R"(org\.redisson\.Redisson\w*Lock\.(lock|tryLock))"))
        return Tr::tr("It is waiting for another Redisson lock. A trace shows which, and who holds that.");
    if (has(R"(ThreadPoolExecutor\.getTask|ForkJoinPool\.awaitWork)"))
        return Tr::tr("It is idle in its pool, so the task that took the lock has ended without unlocking.");
    return {};
}

} // namespace

Result<ThreadStack> stackOf(const QString& dump, const QByteArray& thread)
{
    constexpr qsizetype mostLines = 2000;
    if (thread.isEmpty())
        return fail(ErrorCode::InvalidInput, Tr::tr("This holder names no Java thread."));
    ThreadStack stack;
    bool hasThreads = false;
    bool isInside = false;
    for (auto line : qTokenize(dump, u'\n')) {
        line = line.trimmed();
        if (line.startsWith(u"Full thread dump"))
            stack.lines.clear();
        if (const auto number = threadNumberIn(line); !number.isEmpty()) {
            hasThreads = true;
            isInside = number == QLatin1StringView(thread);
            if (isInside)
                stack.lines = {escaped(line.toUtf8())};
        } else if (isInside && !line.isEmpty() && !line.startsWith('"') && stack.lines.size() < mostLines) {
            stack.lines << "    " + escaped(line.toUtf8());
        } else {
            isInside = false;
        }
    }
    if (!hasThreads)
        return fail(ErrorCode::InvalidInput,
                    Tr::tr("This is no Java thread dump. Make one on the holder’s host with: jstack PID"));
    if (stack.lines.isEmpty()) {
        return fail(ErrorCode::NotOwner,
                    Tr::tr("This dump has no thread #%1. That thread has ended without unlocking, or is a virtual one, "
                           "which only “jcmd PID Thread.dump_to_file FILE” lists, or the dump is of another process.")
                        .arg(escaped(thread)));
    }
    stack.reading = readingOf(stack.lines);
    return stack;
}

Result<QString> readThreadDump(const QString& path)
{
    constexpr qint64 largestDump = 64 << 20;
    return readFile(path, largestDump).and_then(decodedText).map_error([&](const Error& error) {
        return Error{ErrorCode::InvalidInput, Tr::tr("Cannot read %1. %2").arg(escaped(path.toUtf8()), error.message)};
    });
}

} // namespace lockscope::trace
