"""PGM Lab. Run it with: streamlit run app.py"""

from pgm_ui import navigation

navigation.run()
