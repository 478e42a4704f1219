#include "common/Completion.h"

#include "lockscope/connections/Store.h"
#include "lockscope/lessons/Lesson.h"
#include "lockscope/load/scenario/ScenarioFile.h"

namespace lockscope::app {

namespace {

struct Offer {
    bool hasFiles = false;
    QStringList lines;

    void add(const QString& word, const QString& description = {}) { lines << word + '\t' + description; }
};

/// After the words that have been typed.
struct ParseState {
    const Syntax* command;
    /// The option that still lacks its value.
    const Parameter* option = nullptr;
    size_t positionals = 0;
    bool isPastDashes = false;

    void advance(const QString& word)
    {
        if (std::exchange(option, nullptr) != nullptr || isPastDashes)
            return;
        const auto named = std::ranges::find_if(command->options, [&](auto& one) { return one.names.contains(word); });
        const auto next = std::ranges::find(command->commands, word, &Syntax::name);
        if (word == "--")
            isPastDashes = true;
        else if (named != command->options.end())
            option = named->value.isEmpty() ? nullptr : &*named;
        else if (next != command->commands.end())
            *this = {&*next};
        else if (!word.startsWith('-'))
            ++positionals;
    }

    [[nodiscard]] const Parameter* nextPositional() const
    {
        const auto& all = command->positionals;
        if (positionals < all.size())
            return &all[positionals];
        return !all.empty() && all.back().repeats ? &all.back() : nullptr;
    }
};

Offer valuesOf(const Parameter& parameter)
{
    Offer offer{.hasFiles = parameter.value == "FILE"};
    if (parameter.value.contains('|')) {
        for (const auto& choice : parameter.value.split('|'))
            offer.add(choice);
    } else if (parameter.names.contains("SCENARIO")) {
        offer.hasFiles = true;
        for (const auto& name : load::builtInScenarioNames() + lessons::lessonNames())
            offer.add(name);
    } else if (parameter.names.contains("--connection")) {
        for (const auto& saved : connections::store::all().value_or(QList<connections::Connection>()))
            offer.add(saved.label, saved.server.label());
    }
    return offer;
}

Offer offerAt(const ParseState& place, const QString& typed)
{
    if (place.isPastDashes)
        return {.hasFiles = true};
    if (place.option)
        return valuesOf(*place.option);

    Offer offer;
    if (!typed.startsWith('-')) {
        if (const auto* positional = place.nextPositional())
            return valuesOf(*positional);
        for (const auto& command : place.command->commands)
            offer.add(command.name, command.summary);
    }
    if (offer.lines.isEmpty()) {
        for (const auto& option : place.command->options) {
            for (const auto& name : option.names)
                offer.add(name, option.help);
        }
    }
    return offer;
}

} // namespace

QString completions(const Syntax& program, QStringList words)
{
    const auto typed = words.isEmpty() ? QString() : words.takeLast();
    if (typed.startsWith("--") && typed.contains('='))
        words << typed.section('=', 0, 0);

    ParseState place{&program};
    for (const auto& word : std::as_const(words))
        place.advance(word);
    auto offer = offerAt(place, typed);
    offer.lines.prepend(offer.hasFiles ? "files" : "words");
    return offer.lines.join('\n') + '\n';
}

} // namespace lockscope::app
