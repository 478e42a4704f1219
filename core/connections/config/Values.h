#pragma once

#include "lockscope/connections/config/Settings.h"
#include "lockscope/redis/Server.h"

namespace lockscope::connections::config {

/// Reads typed values, with their placeholders filled in. It keeps the first error and goes on with empty values, so
/// that a reader checks once, at its end. A key that is absent is like one that is empty.
class Values {
public:
    /// `${NAME:-1}` has the default `-1` in Spring, and `1` in Redisson.
    enum class Dialect { Spring, Redisson };

    /// Placeholders are looked up in the environment, and then in `variables`. Both must outlive this.
    Values(const Settings& settings, Dialect dialect, const Settings& variables);

    [[nodiscard]] QString text(const QString& key);
    [[nodiscard]] QStringList list(const QString& key);
    [[nodiscard]] std::optional<int> number(const QString& key, int least, int most);
    [[nodiscard]] bool flag(const QString& key, bool otherwise = false);
    /// URLs or `host:port`, as one server that has them all as its seeds.
    [[nodiscard]] redis::Server addresses(const QString& key);
    /// Not trimmed. What keeps it from being known goes to `problem`, since the user can still type it.
    [[nodiscard]] QByteArray password(const QString& key, std::optional<Error>& problem);

    void refuse(const QString& key, const QString& cause);
    [[nodiscard]] const std::optional<Error>& error() const { return m_error; }

private:
    Result<QString> resolved(const QString& key);
    Result<QString> expand(const QString& text, int depth);
    Result<QString> fillIn(const QString& placeholder, int depth);

    const Settings& m_settings;
    Dialect m_dialect;
    const Settings& m_variables;
    qsizetype m_budget = qsizetype{4} << 20;
    std::optional<Error> m_error;
};

} // namespace lockscope::connections::config
