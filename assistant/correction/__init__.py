"""From a sentence to the edits worth suggesting: propose, guard, judge, choose, name, place."""
