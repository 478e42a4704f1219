#pragma once

#include "lockscope/inspect/model/Search.h"

#include <QMessageAuthenticationCode>
#include <QSqlQuery>
#include <QUuid>

namespace lockscope::inspect {

/// What one of our SQLite files holds. For select() and trim(), `table` has the columns `id`, `server`, `name` and
/// `owner`.
struct Schema {
    /// A sentence with places for the path and the cause.
    QString refusal;
    int version = 0;
    QString table;
    QStringList statements;
    /// The user names it and hands it on. So it is whole without a `-wal` file, and reading leaves its permissions.
    bool isPortable = false;
};

struct Conditions {
    QStringList clauses{"1"};
    QVariantList values;

    void add(const QString& clause, const QVariant& value)
    {
        clauses << clause;
        values << value;
    }
};

/// One use of such a file. A connection belongs to one thread, so each use has its own. SQLite's journal makes a write
/// whole or nothing across a crash, and its locks let programs take turns.
class Database {
public:
    using DatabaseWork = std::function<Result<>(Database&)>;

    /// Does the work in one transaction, in a file that it creates if need be.
    [[nodiscard]] static Result<> write(const QString& path, const Schema& schema, const DatabaseWork& work);
    /// Skips the work if nothing has been written yet.
    [[nodiscard]] static Result<> read(const QString& path, const Schema& schema, const DatabaseWork& work);

    [[nodiscard]] Result<> execute(const QString& statement, const QVariantList& values = {});
    /// Up to the first that fails.
    template <typename Row, typename Values>
    [[nodiscard]] Result<> executeForEach(const QString& statement, const QList<Row>& rows, const Values& valuesOf)
    {
        for (const auto& row : rows) {
            if (auto done = execute(statement, valuesOf(row)); !done)
                return done;
        }
        return {};
    }
    [[nodiscard]] QSqlQuery& query() { return m_query; }

    /// Hands over the rows that the query's server, search and page select, and that meet the conditions.
    [[nodiscard]] Result<> select(const StoreQuery& wanted, Conditions conditions,
                                  const std::function<void(const QSqlQuery&)>& take);
    /// The first column of the first row, or 0.
    [[nodiscard]] Result<qint64> number(const QString& statement, const QVariantList& values = {});
    /// Hands over each row, until `take` returns false.
    [[nodiscard]] Result<> forEachRow(const QString& statement, const QVariantList& values,
                                      const std::function<bool(const QSqlQuery&)>& take);
    [[nodiscard]] Result<qint64> usedBytes();
    /// Deletes the oldest rows until the rest fit. Those that meet `expendable` go first, while they are the majority.
    [[nodiscard]] Result<> trim(qint64 mostBytes, const QString& expendable);

private:
    Database(const QSqlDatabase& connection, Schema schema);

    [[nodiscard]] static Result<> open(const QString& path, const Schema& schema, const DatabaseWork& work);
    /// Fails for a file that is neither ours nor empty.
    [[nodiscard]] Result<bool> isSetUp();
    [[nodiscard]] Result<> setUp();

    QSqlQuery m_query;
    Schema m_schema;
    QString m_prepared;
};

/// A file in lockscope's part of the user's data folder.
[[nodiscard]] QString dataPath(const QString& fileName);

/// The reverse of escaped(), for a column that someone may have edited.
[[nodiscard]] QByteArray storedBytes(const QString& shown);

/// Stored text that anyone may have written, with no control character left for a terminal.
[[nodiscard]] QString printable(QString text);

/// What is stored in place of a guess's value, which may be a PIN or a token. Its key is random and is never stored, so
/// that not even a short value can be found by trying. It tells holders apart within one run of the program.
[[nodiscard]] inline QByteArray secretTag(const QByteArray& value)
{
    static const auto key = QUuid::createUuid().toRfc4122();
    return "tag-" + QMessageAuthenticationCode::hash(value, key, QCryptographicHash::Sha256).toHex().first(12);
}

} // namespace lockscope::inspect
