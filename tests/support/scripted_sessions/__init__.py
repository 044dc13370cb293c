"""Long, untidy sessions as tables record them, scripted by a model that had not seen a recap.

Each module's `play` returns the GM's seat. Every die is entered. Do not tidy the scripts to suit
whatever reads them: the gaps, slips and dull stretches are what they are for.
"""
