from prometheus_client.parser import text_string_to_metric_families


def measured(server, name, **labels):
    """The sum of the samples that have this name and these labels."""
    text = server.owner.request("GET", "/metrics").raise_for_status().text
    samples = (each for family in text_string_to_metric_families(text) for each in family.samples)
    return sum(s.value for s in samples if s.name == name and labels.items() <= s.labels.items())
