#pragma once

#include <QStringList>

#include <vector>

namespace CLI {
class App;
}

/// What a parser accepts, as plain values. The manual and completion are made from these, and so cannot drift from it.
namespace lockscope::app {

struct Parameter {
    /// An option's spellings with their dashes, or the one name of a positional argument.
    QStringList names;
    /// Such as `FILE` or `read|write`. Empty for a flag.
    QString value;
    QString help;
    /// The heading under which several commands share it, if they do.
    QString group;
    bool isRequired = false;
    bool repeats = false;
};

struct Syntax {
    QString name;
    QString summary;
    std::vector<Parameter> options;
    std::vector<Parameter> positionals;
    std::vector<Syntax> commands;
};

[[nodiscard]] Syntax syntaxOf(const CLI::App& parser);

} // namespace lockscope::app
