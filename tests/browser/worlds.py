"""Set-up files for worlds so small that a first turn brings a question."""

BORDER_WAR = """
regents = [{name = "Astrid", gb = 20}, {name = "Bjørn", gb = 20}]
provinces = [
    {name = "Nordmark", level = 5, ruler = "Astrid", law = 3, borders = ["Utvik"]},
    {name = "Utvik", level = 5, ruler = "Bjørn", law = 3, terrain = "plains", roads = true},
]
units = [
    {kind = "knights", owner = "Astrid", province = "Nordmark"},
    {kind = "pikemen", owner = "Bjørn", province = "Utvik"},
]
"""
INVASION = "command battles\ndeclare war on Bjørn\nmarch all to Utvik"

EMPTY_WEST = '''
map = """
P P P P P P P P ~
P F F P P P H P ~
P F F P P P P P ~
P P F P P P P P ~
P P P P P H M P ~
"""
rivers = ["0202", "0203", "0304", "0404", "0504", "0603", "0703", "0803"]
realms = [
    {name = "Avalon", capital = "0803", capital_name = "Solarus", bank = 5000, wars = ["Mordane"]},
    {name = "Westmarch"},
    {name = "Mordane", capital = "0603", capital_name = "Blackgate", army = false, npc = true},
]
'''
