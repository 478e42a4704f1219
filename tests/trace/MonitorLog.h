#pragma once

#include "lockscope/trace/LogTrace.h"

#include <QBuffer>

namespace lockscope::testing {

/// A thread of the client with that number, whose host is 10.0.0.NUMBER.
struct JavaThread {
    int client;
    int number = 1;

    [[nodiscard]] QByteArray owner() const
    {
        return QByteArray::number(client).rightJustified(8, '0')
             + "-0000-4000-8000-000000000000:" + QByteArray::number(number);
    }
    [[nodiscard]] QByteArray connection(int port = 4000) const
    {
        return "10.0.0." + QByteArray::number(client) + ':' + QByteArray::number(port);
    }
};

/// Writes what MONITOR shows of Redisson's reentrant lock, for orders of events that real clients cannot be made to
/// keep.
class MonitorLog {
public:
    QByteArray text = "OK\n";

    MonitorLog& pass(Duration span)
    {
        m_now += span;
        return *this;
    }

    /// Words are separated by spaces.
    MonitorLog& say(const QByteArray& source, const QByteArray& words)
    {
        pass(10us);
        const auto micros = QByteArray::number(qint64{m_now / 1us});
        text += micros.chopped(6) + '.' + micros.last(6) + " [0 " + source + "] \"" + words.split(' ').join("\" \"")
              + "\"\n";
        return *this;
    }

    MonitorLog& script(const QByteArray& source, const QByteArray& call, const QByteArrayList& commands)
    {
        say(source, "EVALSHA 1f " + call);
        for (const auto& command : commands)
            say("lua", command);
        return *this;
    }

    MonitorLog& take(JavaThread by, const QByteArray& lock, int lease = 30'000)
    {
        const auto time = QByteArray::number(lease);
        return script(by.connection(), "1 " + lock + ' ' + time + ' ' + by.owner(),
                      {"exists " + lock, "hincrby " + lock + ' ' + by.owner() + " 1", "pexpire " + lock + ' ' + time});
    }

    MonitorLog& refuse(JavaThread by, const QByteArray& lock)
    {
        return script(by.connection(), "1 " + lock + " 30000 " + by.owner(),
                      {"exists " + lock, "hexists " + lock + ' ' + by.owner(), "pttl " + lock});
    }

    MonitorLog& wait(JavaThread by, const QByteArray& lock)
    {
        return refuse(by, lock)
            .pass(1ms)
            .say(by.connection(5000), "SUBSCRIBE " + channelOf(lock))
            .pass(1ms)
            .refuse(by, lock);
    }

    MonitorLog& unsubscribe(JavaThread by, const QByteArray& lock)
    {
        return say(by.connection(5000), "UNSUBSCRIBE " + channelOf(lock));
    }

    MonitorLog& renew(JavaThread by, const QByteArray& lock)
    {
        return script(by.connection(), "1 " + lock + " 30000 " + by.owner(),
                      {"hexists " + lock + ' ' + by.owner(), "pexpire " + lock + " 30000"});
    }

    MonitorLog& unlock(JavaThread by, const QByteArray& lock, bool isHeld = true)
    {
        QByteArrayList commands{"hexists " + lock + ' ' + by.owner()};
        if (isHeld)
            commands << "hincrby " + lock + ' ' + by.owner() + " -1" << "del " + lock
                     << "publish " + channelOf(lock) + " 0";
        return script(by.connection(), "2 " + lock + ' ' + channelOf(lock) + " 0 30000 " + by.owner(), commands);
    }

    MonitorLog& idle(Duration span) { return pass(span).say("10.9.9.9:1", "PING"); }

    [[nodiscard]] static Result<trace::TraceResult> read(QByteArray bytes, const QByteArray& match = {})
    {
        QBuffer buffer(&bytes);
        buffer.open(QIODevice::ReadOnly);
        return trace::traceLogs({{"the log", &buffer}}, {}, match);
    }
    [[nodiscard]] analysis::TraceFacts facts() const { return read(text).value().facts; }

private:
    static QByteArray channelOf(const QByteArray& lock) { return "redisson_lock__channel:{" + lock + '}'; }

    Duration m_now = 1'800'000'000s;
};

inline constexpr JavaThread one{1};
inline constexpr JavaThread two{2};
inline constexpr JavaThread three{3};

} // namespace lockscope::testing
