"""What changes games. A service raises Refusal, in a player's words, and then has written nothing.

Start at `play.perform`, which makes every move, and `locking.locked`, the transaction around it.
Each module's first line says more.

Before a game
    lobby           making, joining and starting it
    invitations     asking people by name or address, and rematches
    _by_address     inviting a mail address, and stopping that
    _holds          seats kept for those invited
    _hosting        what the host can do
    _settings       changing the settings, with consent
    _matching       Find me a game, and challenges
    playing_on      a new game from an old position
    maps            a user's own maps

A turn
    play            moves and undo
    turns           handing the turn on
    offers          trades between players
    orders          standing orders
    _plans          purchases lined up for the turns to come
    autopilot       turns that no person plays

For an app above
    _arranged       games set up for other people

At the table
    chat            messages and private notes
    own_messages    deleting a message, and posting what was held back from a reply
    _mail_replies   a reply to a game's mail, as a message
    votes           pausing, and calling off
    _nudges         reminding the one to move
    _concessions    answering a bot that offers to concede
    _handovers      giving a stand-in's seat to someone new
    prompts         turning hints off
    _learning       which hints a player needs no more

Time
    sweep           all that happens with no page open
    _agenda         which game the sweep takes next
    clocks          the deadline of the turn under way
    breaks          arithmetic around sleep and vacations
    vacations       booking and ending them
    timeouts        a seat whose time runs out
    outages         giving back the time that the site was down

The end
    endings         how seats leave and games end
    _placing        who is placed where, and who is rated
    results         entering an ended game in the books
    _books          what ended games add up to
    ratings         the rating model
    _rebuilding     writing the books afresh

History
    uploads         uploaded records
    storage         how much one account may keep in uploads
    _reviews        a bot's review of an ended game
    _summaries      what is stored about a long log

Telling people
    notices         queueing mail
    _bulletins      a message that isn't about one game
    _hooks          a player's chat app, and a table's channel
    _lost_seats     someone who no longer has a seat
    _tidings        news that is no move

Accounts
    guests          a guest's games, once they sign up
    _confirming     a guest's seats, when their address is confirmed
    leaving         taking an account out of its games
    erasure         deleting an account
    _account_events a new name, address or password
    tokens          API tokens
    moderation      blocks and reports

Running the site
    staff           what staff can do
    repair          checking rows against the log
    _pruning        removing rows that nothing needs

Shared by the rest
    locking         one game's transaction
    _many_games     several games at once
    refusals        refusals that callers tell apart
    _rate_limits    a rate limit as a refusal
    texts           cleaning what a player typed
"""
